#include "analysis/records/run_info.hpp"

#include <format>
#include <nlohmann/json.hpp>
#include <set>
#include <sstream>
#include <stdexcept>

namespace hanoi {
namespace {

using Json = nlohmann::json;

// Keys that were added after format 1 was released are optional.
enum class Key { required, optional };

void visit_keys(ChartStyle& style, auto visit) {
  visit("colour", style.colour, Key::required);
  visit("marker", style.marker, Key::required);
  visit("marker_size", style.marker_size, Key::required);
}

void visit_keys(SolverInfo& solver, auto visit) {
  visit("name", solver.name, Key::required);
  visit("description", solver.description, Key::required);
  visit("family", solver.family, Key::required);
  visit("style", solver.style, Key::required);
  visit("kind", solver.kind, Key::optional);
  visit("language", solver.language, Key::optional);
  visit("build", solver.build, Key::optional);
  visit("level", solver.level, Key::optional);
  visit("prints", solver.prints, Key::optional);
  visit("silent_copy_of", solver.silent_variant_of, Key::optional);
  visit("formats", solver.formats, Key::optional);
  visit("heap_grows", solver.heap_grows, Key::optional);
}

void visit_keys(RunInfo& run, auto visit) {
  visit("version", run.version, Key::required);
  visit("command", run.command, Key::required);
  visit("sizes", run.sizes, Key::required);
  visit("sink", run.sink, Key::required);
  visit("budget", run.budget, Key::required);
  visit("seed", run.seed, Key::required);
  visit("date", run.date, Key::required);
  visit("processor", run.processor, Key::required);
  visit("system", run.system, Key::required);
  visit("compiler", run.compiler, Key::required);
  visit("flags", run.flags, Key::required);
  visit("optimised", run.is_optimized, Key::required);
  visit("sanitizer", run.has_sanitizer, Key::required);
  visit("libraries", run.libraries, Key::required);
  visit("solvers", run.solvers, Key::required);
  visit("processor_details", run.processor_details, Key::optional);
  visit("counts_trouble", run.counter_error, Key::optional);
  visit("memory_bytes", run.memory_bytes, Key::optional);
  visit("finished", run.is_finished, Key::optional);
  visit("stack_limit", run.stack_limit, Key::optional);
}

template <class Value>
concept JsonObject = std::is_same_v<Value, ChartStyle> || std::is_same_v<Value, SolverInfo> ||
                     std::is_same_v<Value, RunInfo>;

// A missing enumerator is "". Any other missing value is null, and its key is left out.
template <class Value>
Json encode_json(Value& value) {
  if constexpr (JsonObject<Value>) {
    Json object;
    visit_keys(value, [&object](const char* key, auto& member, Key /*presence*/) {
      if (Json json = encode_json(member); !json.is_null()) object[key] = std::move(json);
    });
    return object;
  } else if constexpr (std::is_same_v<Value, std::vector<SolverInfo>>) {
    Json array = Json::array();
    for (SolverInfo& solver : value) array.push_back(encode_json(solver));
    return array;
  } else if constexpr (requires { to_string(value); }) {
    return to_string(value);
  } else if constexpr (requires { value.has_value(); }) {
    return value ? Json(*value) : Json();
  } else {
    return value;
  }
}

// Release 1.1 recorded no kind, and a program's language only as the file in its description.
void migrate_solver(SolverInfo& solver) {
  const std::map<std::string_view, Language> extensions{
      {".c", Language::c},       {".cpp", Language::cpp},   {".cc", Language::cpp},
      {".py", Language::python}, {".java", Language::java}, {".js", Language::javascript}};
  solver.prints = !solver.build.empty() || solver.family == Family::printing;
  if (solver.build.empty()) return;
  solver.kind = SolverKind::program;
  solver.language = Language::executable;
  for (const auto& [extension, language] : extensions) {
    if (solver.description.ends_with(extension)) solver.language = language;
  }
}

template <class Value>
void decode_json(const Json& json, Value& value) {
  if constexpr (JsonObject<Value>) {
    visit_keys(value, [&json](const char* key, auto& member, Key presence) {
      if (presence == Key::required || json.contains(key)) decode_json(json.at(key), member);
    });
  } else if constexpr (std::is_same_v<Value, std::vector<SolverInfo>>) {
    for (const Json& solver : json) {
      decode_json(solver, value.emplace_back());
      if (!solver.contains("kind")) migrate_solver(value.back());
    }
  } else if constexpr (NamedEnum<Value>) {
    const auto name = json.get<std::string>();
    if (!parse_enum<Value>(name)) {
      throw std::invalid_argument(std::format("'{}' is none of {:n:}", name, enum_names<Value>));
    }
    value = *parse_enum<Value>(name);
  } else if constexpr (requires { value.has_value(); }) {
    if (json != Json("")) decode_json(json, value.emplace());
  } else {
    json.get_to(value);
  }
}

void validate_run_info(const RunInfo& run) {
  for (const SolverInfo& solver : run.solvers) {
    validate_solver_name(solver.name);
    if (std::ranges::count(run.solvers, solver.name, &SolverInfo::name) > 1) {
      throw std::invalid_argument(std::format("solver '{}' is listed twice", solver.name));
    }
    const std::string& colour = solver.style.colour;
    if (colour.size() != 7 || colour[0] != '#' ||
        colour.find_first_not_of("0123456789abcdefABCDEF", 1) != std::string::npos) {
      throw std::invalid_argument(std::format("colour '{}' is not of the form #rrggbb", colour));
    }
  }
  for (const int size : run.sizes) {
    if (size < 1 || size > max_disk_count) {
      throw std::invalid_argument(std::format("size {} is outside 1..{}", size, max_disk_count));
    }
  }
}

}  // namespace

ChartStyle get_chart_style(std::size_t index) {
  // From Okabe and Ito's and from Paul Tol's palettes for colour-blind readers.
  constexpr auto colours =
      list_names("#d55e00", "#0072b2", "#009e73", "#e69f00", "#cc79a7", "#882255", "#56b4e9",
                 "#332288", "#999933", "#777777", "#44aa99", "#aa4499", "#000000");
  // gnuplot has six markers with a hollow form. Later solvers reuse them at a smaller size.
  constexpr std::array markers{5, 7, 9, 13, 11, 15};
  return {std::string(colours[index % colours.size()]), markers[index % markers.size()],
          index < markers.size() ? 1.0 : 0.65};
}

std::optional<OptimizationLevel> parse_optimization_level(const std::string& flags) {
  std::string level = "O0";
  std::istringstream options(flags);
  for (std::string option; options >> option;) {
    if (option.starts_with("-O")) level = option == "-O" ? "O1" : option.substr(1);
  }
  return parse_enum<OptimizationLevel>(level);
}

bool is_valid_name(std::string_view name) {
  return !name.empty() && name.size() <= max_name_length && name[0] != '-' &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string_view::npos;
}

void validate_solver_name(std::string_view name) {
  if (is_valid_name(name)) return;
  throw std::invalid_argument(
      std::format("'{}' cannot be a solver's name: use up to {} lower-case letters, digits and "
                  "hyphens, beginning with a letter or digit",
                  name, max_name_length));
}

std::string sanitize_utf8(const std::string& text) {
  return Json::parse(Json(text).dump(-1, ' ', false, Json::error_handler_t::replace));
}

std::string format_run_info(RunInfo run) {
  Json json = encode_json(run);
  json["format"] = run_format;
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

RunInfo parse_run_info(std::string_view text, const std::string& file_name) {
  try {
    const Json json = Json::parse(text);
    if (const int format = json.at("format").get<int>(); format != run_format) {
      throw std::invalid_argument(std::format(
          "this run is in format {}, and this bench reads format {}. Open it with a newer bench.",
          format, run_format));
    }
    RunInfo run;
    decode_json(json, run);
    validate_run_info(run);
    const std::set<int> sizes(run.sizes.begin(), run.sizes.end());
    run.sizes.assign(sizes.begin(), sizes.end());
    return run;
  } catch (const Json::exception& error) {
    throw std::runtime_error(
        std::format("{} is damaged: {}. Restore it, or move it away to report without it.",
                    file_name, error.what()));
  } catch (const std::invalid_argument& error) {
    throw std::runtime_error(std::format("{}: {}", file_name, error.what()));
  }
}

}  // namespace hanoi
