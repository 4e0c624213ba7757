#include <algorithm>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <sstream>

#include "bench/program/build_context.hpp"
#include "bench/program/print_rewriter.hpp"

namespace hanoi {
namespace {

struct JavaNames {
  std::string package;  // with a final dot, unless it is empty
  std::string stem;     // of the file
};

JavaNames parse_names(const SourceFile& file) {
  JavaNames names{"", file.name.stem().string()};
  const std::vector<std::string_view> tokens = tokenize_source(file.text, Language::java);
  if (!tokens.empty() && tokens[0] == "package") {
    for (std::size_t i = 1; i < tokens.size() && tokens[i] != ";"; ++i) names.package += tokens[i];
    names.package += '.';
  }
  bool is_public = false;
  for (std::size_t i = 0; i + 1 < tokens.size(); i = find_closing_bracket(tokens, i) + 1) {
    is_public = tokens[i] == "public" || (is_public && tokens[i] != "{");
    if (is_public &&
        std::ranges::contains(list_names("class", "interface", "enum", "record"), tokens[i]))
      names.stem = tokens[i + 1];
  }
  return names;
}

// Under the C locale, Java cannot open a file with an accent in its name.
void select_locale(BuildContext& context) {
  for (const char* name : {"LC_ALL", "LC_CTYPE", "LANG"}) {
    const Arguments value = context.get_words(name);
    if (value.empty()) continue;
    if (boost::icontains(value[0], "utf")) return;
    break;
  }
  context.environment["LC_ALL"] = "C.UTF-8";
}

// Returns the method whose class is started. A call goes into that class too.
const Function& find_entry_method(const Sources& sources, const JavaNames& names) {
  const SourceFile& file = sources.files.front();
  const Function* const called = sources.find_called_function();
  if (called != nullptr && file.find_function(called->name) != nullptr)
    return *file.find_function(called->name);
  for (const Function& function : file.functions) {
    if (function.name == "main" && function.owner == names.stem) return function;
  }
  if (const Function* const main = file.find_function("main")) return *main;
  if (!sources.spec.call || file.functions.empty())
    throw_failure(FailureKind::no_entry_point, "it has no method main");
  return file.functions.front();
}

// Inserts the call where it can reach private members, and returns the line that it is on. A
// compact source file has no class that could be named, so there a new main() replaces the old one.
std::ptrdiff_t insert_call(std::string& text, const Sources& sources, const Function& entry) {
  const SplitCall call = split_call(*sources.spec.call, Language::java);
  const Function* const function = sources.find_function(call.function_name);
  const std::string body = function != nullptr && function->returns_value
                               ? std::format("{}return {}", call.statements, call.value)
                               : std::format("if (true) {{ {}; }} return null", *sources.spec.call);
  const std::string run = std::format(
      "new hanoibench.Driver() {{ protected Object hanoiCall(int n) throws Throwable {{\n{};\n}} "
      "}}.hanoiTime(hanoiArguments);",
      body);
  if (entry.owner.empty()) boost::replace_all(text, "void main", "void hanoiMain");
  const std::size_t position = entry.owner.empty() ? text.size() : entry.owner_end;
  const std::ptrdiff_t line = std::ranges::count(text.substr(0, position), '\n') + 3;
  // The program's static fields are initialized before the timing starts.
  text.insert(
      position,
      entry.owner.empty()
          ? std::format("\nvoid main(String[] hanoiArguments) throws Throwable {{ {} }}\n", run)
          : std::format("\n; public static class HanoiCall {{ public static void main(String[] "
                        "hanoiArguments) throws Throwable {{ "
                        "Class.forName(HanoiCall.class.getEnclosingClass().getName()); {} }} }}",
                        run));
  return line;
}

// Sets the class path in `context`, and returns the compiler with its options.
Arguments configure_compiler(BuildContext& context, const JavaNames& first) {
  const Sources& sources = context.sources;
  // The program runs in another directory, so the user's class path must be absolute.
  const std::string classes = (context.directory / "classes").string();
  create_directory(context.directory / "classes");
  std::istringstream user_entries(std::exchange(context.environment["CLASSPATH"], classes));
  for (std::string path; std::getline(user_entries, path, ':');) {
    context.environment["CLASSPATH"] +=
        ':' + std::filesystem::absolute(path.empty() ? "." : path).string();
  }
  // Classes of other packages are searched for where the file's own package begins.
  std::filesystem::path top = (sources.root / sources.files.front().name).parent_path();
  for (auto depth = std::ranges::count(first.package, '.'); depth > 0; --depth)
    top = top.parent_path();
  return {"javac",
          "-version",
          "-J-XX:TieredStopAtLevel=1",
          "-J-XX:+UseSerialGC",
          "-nowarn",
          "-proc:none",
          "-encoding",
          "UTF-8",
          "-d",
          classes,
          "-sourcepath",
          "private-copy:" + top.string()};
}

}  // namespace

BuildArtifact build_java(BuildContext context) {
  const Sources& sources = context.sources;
  select_locale(context);
  const JavaNames first = parse_names(sources.files.front());
  const Function& entry = find_entry_method(sources, first);
  std::string main_class = first.package + (entry.owner.empty() ? first.stem : entry.owner);
  if (sources.spec.call && !entry.owner.empty())
    main_class = main_class.substr(0, main_class.find('$')) + "$HanoiCall";
  std::string call_location = "CALL";
  Arguments inputs;
  for (const SourceFile& file : sources.files) {
    if (get_source_language(file.name) != Language::java) continue;
    const JavaNames names = parse_names(file);
    const std::string name =
        boost::replace_all_copy(names.package, ".", "/") + names.stem + ".java";
    if (exists(context.directory / "private-copy" / name)) continue;
    std::string text = file.text;
    if (inputs.empty() && sources.spec.call) {
      call_location = std::format("{}:{}", name, insert_call(text, sources, entry));
    }
    const std::string path = context.write_file(
        "private-copy/" + name, context.is_silent() ? silence_prints(text, Language::java) : text);
    if (file.is_named) inputs.push_back(path);
  }
  if (context.is_silent() || sources.spec.call)
    inputs.push_back(context.write_runtime_file("Driver.java"));

  const Arguments javac = configure_compiler(context, first);
  const auto compile_files = [&](const Arguments& paths) {
    return context.run_compiler(javac + paths, context.directory, call_location);
  };

  // Java 8 lacks the debugger interface that the trace uses, and then loses only the depth.
  const bool needs_trace = context.options.is_profiled && !context.is_silent();
  Result<std::string> version = capture_failure([&] {
    return compile_files(
        needs_trace ? inputs + Arguments{context.write_runtime_file("CallTrace.java")} : inputs);
  });
  const bool has_trace = needs_trace && version;
  if (!version) {
    rethrow_external_failure(version);
    static_cast<void>(context.run_tool({"javac", "-version"}));  // a Mac without a JDK has a stub
    if (needs_trace) version = compile_files(inputs);
  }
  BuildArtifact artifact{context.create_command({"java", main_class})};
  artifact.description =
      context.describe_build({"javac", sources.files.front().name.string()}, version.value(),
                             {"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"});
  if (has_trace)
    artifact.trace_command = context.create_command(
        {"java", "-XX:TieredStopAtLevel=1", "hanoibench.CallTrace", main_class});
  return artifact;
}

}  // namespace hanoi
