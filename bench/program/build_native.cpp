#include <algorithm>
#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <sstream>

#include "analysis/records/run_info.hpp"
#include "bench/program/build_context.hpp"

namespace hanoi {
namespace {

// By the mangled names of the namespaces std and __gnu_cxx, and of the driver's own.
bool is_library_symbol(std::string_view symbol) {
  symbol.remove_prefix(std::min(symbol.find_first_not_of('_'), symbol.size()));
  if (!symbol.starts_with('Z')) return false;
  symbol.remove_prefix(std::min(symbol.find_first_not_of("ZNKVROL"), symbol.size()));
  return symbol.starts_with('S') || symbol.starts_with("9__gnu_cxx") ||
         symbol.starts_with("12hanoi_driver");
}

// -finstrument-functions also traces the library's templates, and some of those are recursive.
std::set<std::string> list_library_functions(const BuildContext& context, const Arguments& compiler,
                                             const std::string& executable) {
  // A conda compiler has its nm beside it, and not on the PATH.
  const std::string nm =
      boost::trim_copy(context.run_tool(compiler + Arguments{"-print-prog-name=nm"}));
  std::vector<long long> addresses;
  long long origin = 0;
  std::istringstream lines(context.run_tool({nm, executable}));
  for (std::string line, type, symbol; std::getline(lines, line);) {
    long long address = 0;
    if (line.starts_with(' ') ||
        !(std::istringstream(line) >> std::hex >> address >> type >> symbol))
      continue;
    if (symbol.ends_with("__cyg_profile_func_enter")) origin = address;
    if (is_library_symbol(symbol)) addresses.push_back(address);
  }
  std::set<std::string> functions;
  for (const long long address : addresses) functions.insert(std::to_string(address - origin));
  return functions;
}

// Returns the files that no other one includes.
Arguments list_units(const Sources& sources) {
  std::string directives;
  for (const SourceFile& file : sources.files) {
    for (const std::string_view token : tokenize_source(file.text, sources.language)) {
      if (token[0] == '#' && token.contains("include"))
        directives += token.substr(0, token.find("//"));
    }
  }
  Arguments units;
  for (const SourceFile& file : sources.files) {
    if (units.empty() || !directives.contains(std::format("\"{}\"", file.name.filename().string())))
      units.push_back((sources.root / file.name).string());
  }
  return units;
}

std::string write_call_file(const BuildContext& context) {
  const bool is_c = context.sources.language == Language::c;
  const SplitCall call = split_call(*context.sources.spec.call, context.sources.language);
  const Function* const function = context.sources.find_function(call.function_name);
  std::string prologue =
      is_c ? "#pragma GCC diagnostic error \"-Wimplicit-function-declaration\"\n" : "";
  std::string body = *context.sources.spec.call;
  if (function != nullptr && function->returns_value && is_c) {
    body = std::format(
        R"c({}__auto_type hanoi_value = {}; __asm__ __volatile__("" : : "m"(hanoi_value)))c",
        call.statements, call.value);
  } else if (function != nullptr && function->returns_value) {
    std::ignore = context.write_runtime_file("returned.hpp");
    prologue = "#include \"returned.hpp\"\n";
    body = std::format("{}hanoi_driver::consume_value({})", call.statements, call.value);
  }
  return context.write_file(
      is_c ? "call.c" : "call.cpp",
      std::format("{}void hanoi_call(int n) {{\n#line 1 \"CALL\"\n{};\n}}\n", prologue, body));
}

Arguments list_options(const BuildContext& context) {
  const Sources& sources = context.sources;
  Arguments options;
  for (const char* name : {"", "include", "inc", "headers", "src"}) {
    if (is_directory(sources.spec.path / name))
      options.push_back("-I" + (sources.root / name).string());
  }
  // Only a function that is named main may omit its return.
  if (sources.spec.call)
    options = options + Arguments{"-Dmain=hanoi_program_main", "-Wno-return-type"};
  if (context.options.variant == Variant::traced) options.emplace_back("-finstrument-functions");
  if (!context.is_silent()) return options;
  // The macros of silent.h must follow these headers, which are too slow to include always.
  std::string prologue;
  for (const char* header :
       {"<fstream>", "<complex>", "<regex>", "<stacktrace>", "<bits/stdc++.h>"}) {
    const auto has_header = [header](const SourceFile& file) { return file.text.contains(header); };
    if (sources.language == Language::cpp && std::ranges::any_of(sources.files, has_header))
      prologue += std::format("#if __has_include({0})\n#include {0}\n#endif\n", header);
  }
  return options + Arguments{"-w", "-include", context.write_file("headers.h", prologue),
                             "-include", context.write_runtime_file("silent.h")};
}

struct CompiledProgram {
  Arguments compiler;
  Arguments objects{};
  std::string warnings{};
};

// A call shares one unit with the first `shared_count` files, so that it can reach what is static
// there.
CompiledProgram compile_objects(const BuildContext& context, const Arguments& compiler,
                                std::size_t shared_count) {
  const Arguments paths = list_units(context.sources);
  std::vector<Arguments> units;
  for (std::size_t index = 0; index < paths.size(); ++index) {
    if (index == 0 || index >= shared_count) units.emplace_back();
    units.back() = units.back() + (index < shared_count ? Arguments{"-include", paths[index]}
                                                        : Arguments{paths[index]});
  }
  if (shared_count > 0) units.front().push_back(write_call_file(context));
  CompiledProgram program{compiler};
  for (const Arguments& unit : units) {
    program.objects.push_back(
        (context.directory / std::format("{}.o", program.objects.size())).string());
    program.warnings += context.run_compiler(compiler + list_options(context) + unit +
                                             Arguments{"-c", "-o", program.objects.back()});
  }
  return program;
}

// The compiler's default standard comes first. Apple's is too old for much of what is taught,
// GCC's lacks std::print, and C23 rejects older textbooks' C. A standard in `flags` overrides the
// other one, unless the build has a header of runtime/, which may need that.
CompiledProgram compile_program(const BuildContext& context, const Arguments& tool,
                                const Arguments& flags) {
  const Sources& sources = context.sources;
  const Arguments other_standard = sources.language == Language::c
                                       ? Arguments{"-std=gnu17", "-fpermissive"}
                                       : Arguments{"-std=gnu++2b"};
  const std::set shared_counts =
      sources.spec.call ? std::set{1UZ, list_units(sources).size()} : std::set{0UZ};
  const Arguments retry_flags =
      context.is_silent() || sources.spec.call ? flags + other_standard : other_standard + flags;
  std::optional<Failure> first_failure;
  for (const std::size_t shared_count : shared_counts) {
    for (const Arguments& compiler : {tool + flags, tool + retry_flags}) {
      const Result<CompiledProgram> program =
          capture_failure([&] { return compile_objects(context, compiler, shared_count); });
      rethrow_external_failure(program);
      if (program) return *program;
      if (!first_failure) first_failure = program.error();
    }
  }
  throw FailureException(*first_failure);
}

}  // namespace

BuildArtifact build_native(const BuildContext& context) {
  const Sources& sources = context.sources;
  const bool is_c = sources.language == Language::c;
  Arguments tool = context.get_words(is_c ? "CC" : "CXX");
  if (tool.empty()) tool = {is_c ? "cc" : "c++"};
  const std::string version = context.run_tool(tool + Arguments{"--version"});
  Arguments flags = context.get_words(is_c ? "CFLAGS" : "CXXFLAGS");
  if (context.options.level) flags.push_back('-' + to_string(context.options.level));

  const auto [compiler, objects, warnings] = compile_program(context, tool, flags);
  const auto link_executable = [&](const std::string& name, Arguments macros) {
    if (sources.spec.call) macros.emplace_back("-DHANOI_CALL");
    if (!macros.empty() || context.is_silent()) {
      // The meters must keep their own frames small, and the user's standard may be too strict.
      macros = macros + Arguments{"-w", "-O1",
                                  context.write_file(is_c ? "driver.c" : "driver.cpp",
                                                     get_runtime_file("driver.c"))};
    }
    const std::string path = (context.directory / name).string();
    std::ignore = context.run_compiler(compiler + objects + macros + Arguments{"-lm", "-o", path});
    return context.create_command({path});
  };
  const bool is_traced = context.options.variant == Variant::traced;
  BuildArtifact artifact{
      link_executable("program", is_traced ? Arguments{"-DHANOI_TRACE"} : Arguments{})};
  artifact.level = parse_optimization_level(boost::join(compiler, " "));
  Arguments names;
  for (const SourceFile& file : sources.files) names.push_back(file.name.string());
  artifact.description = context.describe_build(compiler + names, version);
  if (const std::size_t position = warnings.find("[-Wreturn-type]");
      position != std::string::npos) {
    artifact.warnings = get_first_lines(warnings.substr(warnings.rfind('\n', position) + 1), 1);
  }
  if (is_traced) {
    artifact.trace_command = artifact.command;
    if (!is_c)
      artifact.library_functions =
          list_library_functions(context, compiler, artifact.command.arguments[0]);
  } else if (context.options.is_profiled) {
    const Result<Command> meter =
        capture_failure([&] { return link_executable("meter", {"-DHANOI_MEMORY"}); });
    rethrow_external_failure(meter);
    // Lazy binding uses kilobytes of stack.
    if (meter) artifact.memory_meter.emplace(*meter).environment["LD_BIND_NOW"] = "1";
  }
  return artifact;
}

}  // namespace hanoi
