#include <boost/algorithm/string/replace.hpp>
#include <map>
#include <mutex>

#include "bench/program/build_context.hpp"
#include "bench/program/print_rewriter.hpp"

namespace hanoi {
namespace {

struct Interpreter {
  std::string path;
  std::string version;
};

// `query` prints the interpreter's version and then its path. A version manager chooses it by the
// working directory, and what it puts on the PATH is a script that is slow to start.
Interpreter find_interpreter(const BuildContext& context, const Arguments& query) {
  static std::mutex mutex;
  static std::map<std::pair<std::string, std::filesystem::path>, Interpreter> cache;
  const std::scoped_lock lock(mutex);
  Interpreter& interpreter = cache[{query.front(), context.sources.root}];
  if (interpreter.path.empty()) {
    const std::string lines = get_last_lines(context.run_tool(query, context.sources.root), 2);
    interpreter = {lines.empty() ? query.front() : lines.substr(lines.rfind('\n') + 1), lines};
  }
  return interpreter;
}

// Returns the paths of the copies that are source files.
Arguments copy_files(const BuildContext& context,
                     const std::function<std::string(const SourceFile&)>& get_text) {
  Arguments paths;
  for (const SourceFile& file : context.sources.files) {
    const bool is_source = get_source_language(file.name) == context.sources.language;
    const std::string path =
        context.write_file("private-copy" / file.name, is_source ? get_text(file) : file.text);
    if (is_source) paths.push_back(path);
  }
  return paths;
}

}  // namespace

BuildArtifact build_python(const BuildContext& context) {
  const Sources& sources = context.sources;
  const auto [python, version] = find_interpreter(
      context, {"python3", "-c",
                "import sys; print('Python', sys.version.split()[0]); print(sys.executable)"});
  const Arguments paths = copy_files(context, &SourceFile::text);
  BuildArtifact artifact{context.create_command({python, paths.front()})};
  artifact.description =
      context.describe_build({"python3", sources.files.front().name.string()}, version,
                             {"PYTHONUNBUFFERED", "PYTHONOPTIMIZE", "PYTHONDEVMODE", "PYTHONMALLOC",
                              "PYTHONTRACEMALLOC", "PYTHON_"});
  const bool needs_driver = sources.spec.call || context.is_silent();
  if (!needs_driver && !context.options.is_profiled) return artifact;

  const std::string notes = context.run_compiler(
      Arguments{python, "-W", "ignore", context.write_runtime_file("prepare.py"),
                context.is_silent() ? "silent" : "plain"} +
      paths);
  artifact.notes = boost::replace_all_copy(get_first_lines(notes, 2), "\n", ". ");
  const Command driver =
      context.create_command({python, context.write_runtime_file("driver.py"), paths.front()});
  if (needs_driver) artifact.command = driver;
  artifact.memory_meter = driver;
  if (!context.is_silent()) artifact.trace_command = driver;
  return artifact;
}

BuildArtifact build_javascript(const BuildContext& context) {
  const Sources& sources = context.sources;
  const auto [node, version] =
      find_interpreter(context, {"node", "-p", "process.version + '\\n' + process.execPath"});
  const Arguments paths = copy_files(context, [&](const SourceFile& file) {
    std::string text = file.text;
    if (sources.spec.call && &file == &sources.files.front()) {
      const SplitCall call = split_call(*sources.spec.call, Language::javascript);
      text += std::format("\n;hanoiCall(async (n) => {{\n{}\n;return {}\n}});\n", call.statements,
                          call.value);
    }
    return context.is_silent() ? silence_prints(text, Language::javascript) : text;
  });
  if (is_directory(sources.root / "node_modules"))
    create_directory_symlink(sources.root / "node_modules", context.directory / "node_modules");
  BuildArtifact artifact{context.create_command(
      {node, "--require", context.write_runtime_file("driver.cjs"), paths.front()})};
  artifact.description = context.describe_build({"node", sources.files.front().name.string()},
                                                version, {"NODE_OPTIONS"});
  return artifact;
}

}  // namespace hanoi
