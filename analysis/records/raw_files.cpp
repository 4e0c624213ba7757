#include "analysis/records/raw_files.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <cerrno>
#include <cmath>
#include <format>
#include <fstream>
#include <functional>
#include <ranges>
#include <set>
#include <sstream>
#include <system_error>
#include <tuple>

#include "analysis/records/csv.hpp"

namespace hanoi {
namespace {

namespace fs = std::filesystem;

struct Field {
  const std::string& text;
  std::optional<char> decimal_mark;
};

struct Bounds {
  double min = 0;
  double max = 0x1p53;  // a double holds every integer up to this
};
constexpr Bounds size_bounds{1, max_disk_count};
constexpr Bounds index_bounds{0, 1e9};

// A time always has two decimals: truncation then shows, and no spreadsheet takes the point for a
// thousands separator.
template <class Value>
std::string format_field(const Value& value) {
  if constexpr (NamedEnum<Value>) {
    return to_string(value);
  } else if constexpr (requires { value.has_value(); }) {
    return value ? format_field(*value) : "";
  } else if constexpr (std::is_same_v<Value, bool>) {
    return value ? "yes" : "no";
  } else if constexpr (std::is_same_v<Value, double>) {
    return std::format("{:.2f}", value);
  } else {
    return std::format("{}", value);
  }
}

// Throws std::invalid_argument with a predicate about the field.
template <class Value>
void parse_field(const Field& field, Bounds bounds, Value& value) {
  const std::string& text = field.text;
  if constexpr (requires { value.has_value(); }) {
    if (!text.empty()) parse_field(field, bounds, value.emplace());
  } else if constexpr (std::is_same_v<Value, std::string>) {
    value = text;
  } else if constexpr (std::is_same_v<Value, bool>) {
    value = boost::iequals(text, "yes");
    if (!value && !boost::iequals(text, "no")) throw std::invalid_argument("is none of no, yes");
  } else if constexpr (NamedEnum<Value>) {
    const std::optional<Value> parsed = parse_enum<Value>(text);
    if (!parsed) throw std::invalid_argument(std::format("is none of {:n:}", enum_names<Value>));
    value = *parsed;
  } else {
    const double number = parse_number(text, field.decimal_mark);
    if (number < bounds.min || number > bounds.max ||
        (std::is_integral_v<Value> && number != std::floor(number))) {
      throw std::invalid_argument(std::format("is not a {}number from {} to {}",
                                              std::is_integral_v<Value> ? "whole " : "", bounds.min,
                                              bounds.max));
    }
    value = static_cast<Value>(number);
  }
}

template <class Row>
struct Column {
  std::string_view name;
  std::function<std::string(const Row&)> format;
  std::function<void(const Field&, Row&)> parse;

  // `member` is a pointer to a member of Row, or a function that returns a reference to one.
  Column(std::string_view column_name, auto member, Bounds bounds = {})
      : name(column_name),
        format([member](const Row& row) { return format_field(std::invoke(member, row)); }),
        parse([=](const Field& field, Row& row) {
          parse_field(field, bounds, std::invoke(member, row));
        }) {}
};

constexpr auto get_name = [](auto& row) -> auto& { return row.id.name; };
constexpr auto get_level = [](auto& row) -> auto& { return row.id.level; };

template <class Row>
struct Schema {
  std::string_view file_name;
  std::vector<Column<Row>> columns;
  std::size_t optional_count = 0;  // trailing columns that an older file lacks
  // Records of other builds than the main one go to level-NAME, with a last column `level`.
  bool has_level_file = false;
};

const std::tuple schemas{
    Schema<Sample>{.file_name = "samples.csv",
                   .columns = {{"solver", get_name},
                               {"n", &Sample::disk_count, size_bounds},
                               {"round", &Sample::round, index_bounds},
                               {"iterations", &Sample::iteration_count},
                               {"wall_ns", &Sample::wall_ns, {1e-6, 1e40}},
                               {"cpu_ns", &Sample::cpu_ns, {0, 1e40}}},
                   .has_level_file = true},
    Schema<SkipRecord>{"omitted.csv",
                       {{"solver", get_name},
                        {"n", &SkipRecord::disk_count, size_bounds},
                        {"reason", &SkipRecord::reason}}},
    Schema<FailureRecord>{.file_name = "faults.csv",
                          .columns = {{"solver", get_name},
                                      {"n", &FailureRecord::disk_count, size_bounds},
                                      {"cause", &FailureRecord::cause}},
                          .has_level_file = true},
    Schema<VerificationRecord>{
        .file_name = "checks.csv",
        .columns = {{"solver", get_name},
                    {"checked_to", &VerificationRecord::max_verified_size, {0, max_disk_count}},
                    {"ignores_n", &VerificationRecord::ignores_size},
                    {"launch_ns", &VerificationRecord::launch_ns},
                    {"note", &VerificationRecord::note}},
        .optional_count = 2},
    Schema<CounterRecord>{"counts.csv",
                          {{"solver", get_name},
                           {"level", get_level},
                           {"n", &CounterRecord::disk_count, size_bounds},
                           {"instructions", &CounterRecord::instruction_count},
                           {"calls", &CounterRecord::call_count},
                           {"memory_accesses", &CounterRecord::memory_access_count},
                           {"system_calls", &CounterRecord::system_call_count}}},
    Schema<LimitRecord>{"limits.csv",
                        {{"solver", get_name},
                         {"n", &LimitRecord::disk_count, size_bounds},
                         {"cause", &LimitRecord::cause}}},
    Schema<StackRecord>{"stack.csv",
                        {{"solver", get_name},
                         {"n", &StackRecord::disk_count, size_bounds},
                         {"stack_bytes", &StackRecord::stack_bytes}}},
    Schema<ProfileRecord>{.file_name = "depth.csv",
                          .columns = {{"solver", get_name},
                                      {"n", &ProfileRecord::disk_count, size_bounds},
                                      {"moves", &ProfileRecord::move_count},
                                      {"calls", &ProfileRecord::call_count},
                                      {"max_depth", &ProfileRecord::max_depth},
                                      {"stack_bytes", &ProfileRecord::stack_bytes},
                                      {"heap_bytes", &ProfileRecord::heap_bytes},
                                      {"status", &ProfileRecord::status},
                                      {"recursion_depth", &ProfileRecord::recursion_depth},
                                      {"stack_entries", &ProfileRecord::stack_entries}},
                          .optional_count = 2},
    Schema<TraceStep>{"trace.csv",
                      {{"step", &TraceStep::step, index_bounds},
                       {"event", &TraceStep::event},
                       {"depth", &TraceStep::depth, {1, max_disk_count + 1}},
                       {"disks", &TraceStep::disks, {0, max_disk_count}},
                       {"from", &TraceStep::from},
                       {"to", &TraceStep::to},
                       {"spare", &TraceStep::spare}}}};

template <class Row>
concept HasId = requires(Row row) { row.id; };

bool has_level(const HasId auto& row) { return row.id.level.has_value(); }
bool has_level(const TraceStep& /*step*/) { return false; }

template <class Row>
std::string get_file_name(bool is_level_file) {
  return std::format("{}{}", is_level_file ? "level-" : "",
                     std::get<Schema<Row>>(schemas).file_name);
}

template <class Row>
std::vector<Column<Row>> get_columns(bool is_level_file) {
  std::vector<Column<Row>> columns = std::get<Schema<Row>>(schemas).columns;
  if constexpr (HasId<Row>) {
    if (is_level_file) columns.emplace_back("level", get_level);
  }
  return columns;
}

// Returns the decimal mark of the fields at `indices`, if the file shows which one it uses.
std::optional<char> find_decimal_mark(const CsvTable& table, std::span<const std::size_t> indices) {
  std::set<std::optional<char>> marks;
  bool has_commas = false;
  for (const CsvLine& line : table.rows) {
    for (const std::size_t index : indices) {
      if (index >= line.fields.size()) continue;
      has_commas = has_commas || line.fields[index].contains(',');
      marks.insert(detect_decimal_mark(line.fields[index]));
    }
  }
  marks.erase(std::nullopt);
  if (marks.empty() && table.separator == ',' && !has_commas) return '.';
  return marks.size() == 1 ? *marks.begin() : std::nullopt;
}

// Whether `text`, which ends a file that has no final newline, may be part of a longer value.
bool is_truncated(std::string_view column, std::string_view text) {
  if (!column.ends_with("_ns")) return text.empty();
  return text.size() <= 3 || text.find_last_of(".,") != text.size() - 3;
}

class RunReader {
 public:
  explicit RunReader(fs::path directory) : directory_(std::move(directory)) {}

  RunRecords read_all() && {
    if (const std::optional<std::string> text = read_text(std::string(run_info_file_name), true)) {
      run_.info = parse_run_info(*text, (directory_ / run_info_file_name).string());
      has_info_ = true;
    }
    read_records(run_.samples, true);
    read_records(run_.skips, true);
    read_records(run_.profiles, true);
    read_records(run_.trace, true);
    read_records(run_.failures, false);
    read_records(run_.verifications, false);
    read_records(run_.counters, false);
    read_records(run_.stack_sweep, false);
    read_records(run_.limits, false);
    if (!has_info_) run_.info.sizes.assign(sizes_.begin(), sizes_.end());
    std::ranges::stable_sort(run_.trace, {}, &TraceStep::step);
    return std::move(run_);
  }

 private:
  std::optional<std::string> read_text(const std::string& name, bool is_expected) {
    if (fs::exists(directory_ / name)) return read_file(directory_ / name);
    if (is_expected) {
      run_.notices.push_back(std::format("{} is missing, so what needs it is left out.", name));
      run_.has_missing_file = true;
    }
    return std::nullopt;
  }

  template <class Row>
  void read_records(std::vector<Row>& records, bool is_expected, bool is_level_file = false) {
    const auto& schema = std::get<Schema<Row>>(schemas);
    const std::string name = get_file_name<Row>(is_level_file);
    if (const std::string text = read_text(name, is_expected).value_or(""); !text.empty()) {
      parse_records(text, name, get_columns<Row>(is_level_file), schema.optional_count, records);
    }
    if (schema.has_level_file && !is_level_file) read_records(records, false, true);
  }

  template <class Row>
  void parse_records(std::string_view text, const std::string& name,
                     const std::vector<Column<Row>>& columns, std::size_t optional_count,
                     std::vector<Row>& records) {
    const std::string path = (directory_ / name).string();
    std::vector<std::string_view> names(columns.size());
    std::ranges::transform(columns, names.begin(), &Column<Row>::name);
    const CsvTable table =
        parse_csv(text, path, std::span(names).first(names.size() - optional_count));
    const std::vector<std::string>& header = table.header.fields;
    std::vector<std::size_t> indices;  // header.size() for an absent column
    for (const std::string_view column : names) {
      if (std::ranges::count(header, column) > 1) {
        throw_csv_error(path, table.header.number,
                        std::format("two columns are called {}. Rename one of them", column));
      }
      indices.push_back(
          static_cast<std::size_t>(std::ranges::find(header, column) - header.begin()));
    }
    const std::optional<char> decimal_mark = find_decimal_mark(table, indices);
    for (const CsvLine& line : table.rows) {
      try {
        Row row = parse_row(line, header.size(), columns, indices, decimal_mark);
        register_record(row);
        records.push_back(std::move(row));
      } catch (const std::invalid_argument& error) {
        if (line.has_newline) {
          throw_csv_error(path, line.number, error.what() + std::string(". Fix or delete the row"));
        }
        run_.notices.push_back(
            std::format("Line {} of {} has no newline and looks cut off, so it is not used.",
                        line.number, name));
      }
    }
  }

  template <class Row>
  static Row parse_row(const CsvLine& line, std::size_t width,
                       const std::vector<Column<Row>>& columns,
                       std::span<const std::size_t> indices, std::optional<char> decimal_mark) {
    // An unquoted decimal comma adds a field, and shifts the others.
    const std::vector<std::string>& fields = line.fields;
    const bool has_surplus = std::ranges::any_of(fields | std::views::drop(width),
                                                 [](const auto& field) { return !field.empty(); });
    Row row;
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (indices[i] == width) continue;
      if (has_surplus || indices[i] >= fields.size()) {
        throw std::invalid_argument(
            std::format("it has {} field(s), and the header has {}", fields.size(), width));
      }
      const std::string& text = fields[indices[i]];
      try {
        columns[i].parse({text, decimal_mark}, row);
        const bool ends_file = !line.has_newline && indices[i] + 1 == width;
        if (ends_file && is_truncated(columns[i].name, text)) {
          throw std::invalid_argument("is truncated");
        }
      } catch (const std::invalid_argument& error) {
        throw std::invalid_argument(std::format("{} '{}' {}", columns[i].name, text, error.what()));
      }
    }
    return row;
  }

  // Without run.json, the solvers and the sizes are those that the rows name.
  template <class Row>
  void register_record(Row& row) {
    if constexpr (HasId<Row>) register_solver(row.id.name);
    if constexpr (std::is_same_v<Row, SkipRecord> || std::is_same_v<Row, ProfileRecord>) {
      sizes_.insert(row.disk_count);
    } else if constexpr (std::is_same_v<Row, Sample>) {
      if (!sample_keys_.emplace(row.id, row.disk_count, row.round).second) {
        throw std::invalid_argument(std::format("round '{}' comes twice for {} at n = {}",
                                                row.round, row.id.name, row.disk_count));
      }
      if (row.cpu_ns == 0.0) row.cpu_ns.reset();
      if (!row.id.level) sizes_.insert(row.disk_count);
    }
  }

  void register_solver(std::string& name) {
    std::vector<SolverInfo>& solvers = run_.info.solvers;
    if (std::ranges::contains(solvers, name, &SolverInfo::name)) return;
    boost::to_lower(name);
    if (std::ranges::contains(solvers, name, &SolverInfo::name)) return;
    if (has_info_ || !is_valid_name(name)) {
      throw std::invalid_argument(std::format("solver '{}' is not {}", name,
                                              has_info_ ? "a solver in run.json" : "a valid name"));
    }
    solvers.push_back({.name = name, .style = get_chart_style(solvers.size())});
  }

  fs::path directory_;
  RunRecords run_;
  bool has_info_ = false;
  std::set<int> sizes_;
  std::set<std::tuple<BenchmarkId, int, int>> sample_keys_;
};

}  // namespace

FormattedRecord format_record(const Record& record) {
  const auto format_row = []<class Row>(const Row& row) -> FormattedRecord {
    const bool is_level_file = std::get<Schema<Row>>(schemas).has_level_file && has_level(row);
    std::vector<std::string> names;
    std::vector<std::string> fields;
    for (const Column<Row>& column : get_columns<Row>(is_level_file)) {
      names.emplace_back(column.name);
      fields.push_back(column.format(row));
    }
    return {get_file_name<Row>(is_level_file), format_csv_line(names), format_csv_line(fields)};
  };
  return std::visit(format_row, record);
}

std::string read_file(const fs::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file || fs::is_directory(path)) {
    throw std::system_error(file ? EISDIR : errno, std::generic_category(),
                            std::format("cannot read '{}'", path.string()));
  }
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

RunRecords read_run(const fs::path& directory) {
  if (!fs::is_directory(directory)) {
    throw std::runtime_error(
        std::format("'{}' is not a directory. Name a run directory, such as results/<date>-<time>",
                    directory.string()));
  }
  if (!fs::exists(directory / run_info_file_name) &&
      !fs::exists(directory / get_file_name<Sample>(false))) {
    throw std::runtime_error(std::format(
        "'{}' holds no run.json or samples.csv: either it is not a run directory, or the run was "
        "stopped before its first sample",
        directory.string()));
  }
  return RunReader(directory).read_all();
}

}  // namespace hanoi
