#include "bench/program/sources.hpp"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/join.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <map>
#include <set>

#include "analysis/records/raw_files.hpp"
#include "bench/platform/failure.hpp"
#include "bench/verification/lines.hpp"

namespace hanoi {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_file_count = 500;
constexpr std::size_t max_list_length = 400;  // in bytes, of the file names in a message

// Hidden files, and those that tools generate.
bool is_ignored(const fs::path& path) {
  static const std::set<fs::path> generated{"node_modules", "CMakeFiles", "venv", "__pycache__",
                                            "__MACOSX"};
  return path.filename().string().starts_with('.') || generated.contains(path.filename());
}

SourceFile read_source(const fs::path& root, const fs::path& name, bool is_named) {
  SourceFile file{name, read_file(root / name), {}, is_named};
  const std::optional<Language> language = get_source_language(name);
  // javac would stop at an accent in Windows-1252, and at a byte-order mark.
  if (language == Language::java)
    file.text = sanitize_utf8(file.text.substr(file.text.starts_with("\uFEFF") ? 3 : 0));
  if (language) file.functions = list_functions(file.text, *language);
  return file;
}

// Adds what the files mention, in `directory` and below: modules and classes by their stems, and
// any other small file by its name. Returns whether it added any.
bool add_mentioned_files(Sources& sources, const fs::path& directory, int depth = 0) {
  constexpr std::uintmax_t max_file_bytes = 1 << 20;
  constexpr int max_depth = 5;
  const std::size_t previous_count = sources.files.size();
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(sources.root / directory, error)) {
    const fs::path name = directory / entry.path().filename();
    if (is_ignored(name) || std::ranges::contains(sources.files, name, &SourceFile::name)) continue;
    const std::string word =
        (get_source_language(name) == sources.language ? name.stem() : name.filename()).string();
    const bool is_implied =
        word == "__init__" || word == "package.json" || (word == "index" && depth > 0);
    if (!is_implied && std::ranges::none_of(sources.files, [&word](const SourceFile& file) {
          return contains_word(file.text, word);
        }))
      continue;
    if (entry.is_directory(error) && depth < max_depth) {
      add_mentioned_files(sources, name, depth + 1);
    } else if (entry.is_regular_file(error) && entry.file_size(error) < max_file_bytes &&
               sources.files.size() < max_file_count) {
      sources.files.push_back(read_source(sources.root, name, false));
    }
  }
  return sources.files.size() > previous_count;
}

std::vector<SourceFile> read_directory(const fs::path& root) {
  std::vector<SourceFile> files;
  std::error_code unreadable;
  for (fs::recursive_directory_iterator entry(root, fs::directory_options::skip_permission_denied),
       end;
       entry != end; ++entry) {
    if (is_ignored(entry->path())) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file(unreadable) && get_source_language(entry->path())) {
      files.push_back(read_source(root, entry->path().lexically_relative(root), true));
    }
    if (files.size() > max_file_count) {
      throw_failure(FailureKind::invalid_program,
                    "it contains over {} source files. Name the directory of one program",
                    max_file_count);
    }
  }
  if (files.empty())
    throw_failure(FailureKind::invalid_program,
                  "it contains no program in C, C++, Python, Java or JavaScript");
  std::ranges::sort(files, {}, &SourceFile::name);
  return files;
}

// Whether a program can begin in `file`: it has main, or it is a script that no other one imports.
bool is_entry_point(const SourceFile& file, std::span<const SourceFile> files) {
  const std::optional<Language> language = get_source_language(file.name);
  const std::string stem = file.name.stem().string();
  if (is_native(language) || language == Language::java)
    return file.find_function("main") != nullptr;
  const auto imports_it = [&](const SourceFile& other) {
    return &other != &file && get_source_language(other.name) == language &&
           (other.name.stem() == "main" || other.text.contains("import " + stem) ||
            other.text.contains(stem + " import") || other.text.contains('/' + stem));
  };
  return stem == "main" || (stem != "__init__" && std::ranges::none_of(files, imports_it));
}

// Keeps the files of the one program in a directory, with its first file first.
void select_program(Sources& sources) {
  std::vector<SourceFile>& files = sources.files;
  sources.language = *get_source_language(files.front().name);
  const Function* const called = sources.find_called_function();
  std::vector<std::string> entries;
  std::vector<std::string> definers;
  for (const SourceFile& file : files) {
    if (is_entry_point(file, files)) entries.push_back(file.name.string());
    if (called != nullptr && file.find_function(called->name) != nullptr)
      definers.push_back(file.name.string());
  }
  if (entries.size() > 1 && definers.size() != 1) {
    throw_failure(FailureKind::invalid_program,
                  "it contains several programs: {}. Name the file of one",
                  sanitize_line(boost::join(entries, ", "), max_list_length));
  }
  const std::vector<std::string>& choices = definers.size() == 1 ? definers : entries;
  const fs::path first = choices.empty() ? files.front().name : fs::path(choices.front());
  sources.language = *get_source_language(first);
  std::erase_if(files, [&](const SourceFile& file) {
    const std::optional<Language> language = get_source_language(file.name);
    const bool is_other_program = entries.size() > 1 && file.name != first &&
                                  std::ranges::contains(entries, file.name.string());
    return is_other_program ||
           (language != sources.language && !(is_native(language) && is_native(sources.language)));
  });
  for (const SourceFile& file : files)
    sources.language = std::max(sources.language, *get_source_language(file.name));  // C++ over C
  std::ranges::stable_partition(files,
                                [&first](const SourceFile& file) { return file.name == first; });
}

// Returns the call of a function that takes a disk count and perhaps three pegs. Empty for others.
std::string suggest_call(const Function& function, Language language) {
  const std::vector<std::string>& parameters = function.parameters;
  const auto mentions_any = [](const std::string& parameter,
                               std::initializer_list<const char*> words) {
    return std::ranges::any_of(words,
                               [&](const char* word) { return boost::icontains(parameter, word); });
  };
  if (parameters.empty() || function.name == "main" || function.owner.ends_with(function.name) ||
      !(contains_word(boost::to_lower_copy(parameters[0]), "n") ||
        mentions_any(parameters[0], {"dis", "num", "height"}))) {
    return "";
  }
  const bool needs_object =
      language == Language::java && !function.is_static && !function.owner.empty();
  const std::string name = (needs_object ? "new " + function.owner + "()." : "") + function.name;
  if (parameters.size() == 1 || parameters[1].contains('=')) return name + "(n)";
  if (parameters.size() != 4 ||
      mentions_any(parameters[1], {"stack", "vector", "list", "[", "deque"}))
    return name + "(n, ...)";
  const bool is_spare_second = mentions_any(
      parameters[2], {"aux", "spare", "temp", "via", "help", "mid", "by", "inter", "buf"});
  if (contains_word(parameters[1], "int"))
    return name + (is_spare_second ? "(n, 1, 2, 3)" : "(n, 1, 3, 2)");
  const char quote =
      contains_word(parameters[1], "char") && !parameters[1].contains('*') ? '\'' : '"';
  return std::format("{0}(n, {1}A{1}, {1}{2}{1}, {1}{3}{1})", name, quote,
                     is_spare_second ? 'B' : 'C', is_spare_second ? 'C' : 'B');
}

}  // namespace

const Function* SourceFile::find_function(std::string_view function_name) const {
  const auto function = std::ranges::find(functions, function_name, &Function::name);
  return function == functions.end() ? nullptr : &*function;
}

const Function* Sources::find_function(std::string_view name) const {
  for (const SourceFile& file : files) {
    if (const Function* const function = file.find_function(name)) return function;
  }
  return nullptr;
}

const Function* Sources::find_called_function() const {
  for (const std::string& name : list_called_names(spec.call.value_or(""), language)) {
    if (const Function* const function = find_function(name)) return function;
  }
  return nullptr;
}

std::optional<Language> get_source_language(const fs::path& file) {
  static const std::map<std::string, Language> languages{{".c", Language::c},
                                                         {".cpp", Language::cpp},
                                                         {".cc", Language::cpp},
                                                         {".py", Language::python},
                                                         {".java", Language::java},
                                                         {".js", Language::javascript},
                                                         {".mjs", Language::javascript},
                                                         {".cjs", Language::javascript}};
  const auto language = languages.find(boost::to_lower_copy(file.extension().string()));
  return language == languages.end() ? std::nullopt : std::optional(language->second);
}

std::optional<std::string> explain_unsupported(const fs::path& path) {
  if (path.extension() == ".ipynb")
    return "it is a notebook. Export it as a .py file, and name that";
  if (get_source_language(path) || fs::is_directory(path) ||
      (fs::status(path).permissions() & fs::perms::owner_exec) != fs::perms::none) {
    return std::nullopt;
  }
  return "it is not a program: give a .c, .cpp, .cc, .py, .java, .js or .mjs file, a directory or "
         "an "
         "executable";
}

Sources read_sources(const ProgramSpec& spec) try {
  const fs::path path = fs::absolute(spec.path);
  if (const auto reason = explain_unsupported(path))
    throw_failure(FailureKind::invalid_program, "{}", *reason);
  Sources sources{
      spec, get_source_language(path).value_or(Language::executable), path.parent_path(), {}};
  if (fs::is_directory(path)) {
    sources.root = path;
    sources.files = read_directory(path);
    select_program(sources);
  } else if (sources.language == Language::executable) {
    sources.files.push_back({path.filename(), "", {}, true});
  } else {
    sources.files.push_back(read_source(sources.root, path.filename(), true));
  }
  // The compilers of C and C++ find their headers themselves, and read them at once.
  while (!is_native(sources.language) && sources.language != Language::executable &&
         add_mentioned_files(sources, "")) {
  }
  return sources;
} catch (const std::system_error& error) {  // in the user's files, so not the machine's fault
  throw_failure(FailureKind::invalid_program, "{}", error.what());
}

std::string suggest_calls(const Sources& sources) {
  constexpr std::size_t max_call_count = 4;
  if (sources.spec.call || sources.language == Language::executable) return "";
  std::vector<std::string> calls;
  for (const SourceFile& file : sources.files) {
    for (const Function& function : file.functions) {
      if (file.is_named) calls.push_back(suggest_call(function, sources.language));
    }
  }
  std::erase(calls, "");
  if (calls.empty()) calls.emplace_back("FUNCTION(n, ...)");
  calls.resize(std::min(calls.size(), max_call_count));
  for (std::string& call : calls) {
    call = std::format("{0}{1}:{2}{0}", call.contains('\'') ? '"' : '\'',
                       sanitize_line(sources.spec.path.string(), max_path_length), call);
  }
  return "To time a function of it, with n disks, name the call. Try: " + boost::join(calls, " ");
}

}  // namespace hanoi
