#include "bench/program/program.hpp"

#include <algorithm>

#include "analysis/statistics/samples.hpp"
#include "bench/program/build_context.hpp"
#include "bench/program/names.hpp"
#include "bench/program/program_executor.hpp"
#include "bench/program/program_profiler.hpp"
#include "bench/verification/lines.hpp"

namespace hanoi {
namespace {

constexpr Seconds fork_time{0.002};

BuildArtifact build_program(const Sources& sources, const BuildOptions& options,
                            const TemporaryDirectory& parent, const std::stop_token& stop) {
  BuildContext context{sources, options,
                       parent.get_path() / std::to_string(std::to_underlying(options.variant)),
                       stop};
  create_directory(context.directory);
  std::erase_if(context.environment,
                [](const auto& variable) { return variable.first.starts_with("HANOI_"); });
  if (sources.spec.call) context.environment["HANOI_CALL"] = *sources.spec.call;
  context.environment["HANOI_TIMES"] = (context.directory / "times").string();
  if (is_native(sources.language)) return build_native(context);
  if (sources.language == Language::java) return build_java(context);
  if (sources.language == Language::python) return build_python(context);
  if (sources.language == Language::javascript) return build_javascript(context);
  // An executable runs where it is, since it may look for other files beside itself.
  return {.command = context.create_command({(sources.root / sources.files.front().name).string()}),
          .description = "run as it is"};
}

Failure attribute_failure(Failure failure) {
  if (failure.kind == FailureKind::system_error)
    failure.detail = "this machine is at fault, not the program: " + failure.detail;
  return failure;
}

// Returns what the build knows that may explain a result, as further sentences.
std::string format_build_remarks(const BuildArtifact& artifact, bool is_failure) {
  return artifact.notes + (is_failure && !artifact.warnings.empty()
                               ? ". The compiler warned:" + artifact.warnings
                               : "");
}

class ProgramPreparer {
 public:
  ProgramPreparer(const ProgramSpec& spec, std::optional<OptimizationLevel> level,
                  const PrepareOptions& options)
      : sources_(read_sources(spec)),
        options_(options),
        program_{{spec.name, level}, describe_program(spec), {{spec.name}}} {
    execution_.build_directory = std::make_shared<TemporaryDirectory>();
    program_.info.language = sources_.language;
    if (spec.call)
      execution_.mode =
          sources_.language == Language::python ? ExecutionMode::fork_server : ExecutionMode::call;
    if (sources_.language == Language::executable)
      execution_.executable = {spec.path, last_write_time(spec.path)};
  }

  std::vector<Benchmark> prepare_benchmarks() && {
    build_variants();
    const BuildArtifact& plain = *artifacts_[0];
    runner_ = {plain.command, options_.stop};
    verify_moves();
    program_.executor = std::make_shared<ProgramExecutor>(runner_, execution_);
    check_timeable();
    if (!plain.notes.empty()) add_note("may not run as it does for you" + plain.notes);
    if (program_.verification.ignores_size) return {program_};

    std::optional<Benchmark> silent;
    if (verification_.prints ||
        (verification_.reference.move_count > 0 && !verification_.reference.is_returned())) {
      const Result<Benchmark> result = capture_failure([this] { return prepare_silent_variant(); });
      rethrow_external_failure(result);
      if (result) silent = *result;
      if (!result && sources_.language != Language::executable)
        add_note("has no silent variant: without its output, " + result.error().detail);
    }
    if (!program_.id.level) add_profiles(silent);
    return silent ? std::vector{program_, *silent} : std::vector{program_};
  }

 private:
  // Only the plain variant must build. The others add figures.
  void build_variants() {
    const bool is_profiled = !program_.id.level;
    std::size_t count = is_native(sources_.language) && is_profiled ? 3 : 2;
    if (sources_.language == Language::executable) count = 1;
    run_in_parallel(count, [&](std::size_t i) {
      artifacts_.at(i) = capture_failure([&] {
        return build_program(sources_, {static_cast<Variant>(i), is_profiled, program_.id.level},
                             *execution_.build_directory, options_.stop);
      });
    });
    if (!artifacts_[0] && artifacts_[0].error().kind == FailureKind::no_entry_point)
      artifacts_[0].error().detail += ". " + suggest_calls(sources_);
    program_.info.build = artifacts_[0].value().description;
    program_.info.level = artifacts_[0]->level;
    program_.supports_levels = is_native(sources_.language);
    for (std::size_t i = 1; i < count; ++i) rethrow_external_failure(artifacts_.at(i));
  }

  void verify_moves() {
    const Seconds start_time = get_active_time();
    verification_ =
        verify_program(runner_, {}, options_.timeout_rule, [&](int size, Seconds work_time) {
          constexpr int max_consecutive_size = 5;
          constexpr int usual_size = 11;  // its moves fill any output buffer
          constexpr int stride = 3;       // which alternates between odd and even towers
          if (size < max_consecutive_size) return size + 1;
          const Seconds next_time = (1 << stride) * work_time;
          const bool is_quick = size < usual_size ? next_time < options_.timeout_rule.base / 2
                                                  : get_active_time() - start_time + next_time <
                                                        options_.time_budget / 2;
          return is_quick && size < min_verified_size ? std::min(size + stride, min_verified_size)
                                                      : 0;
        });
    const Observation& reference = verification_.reference;
    program_.min_size = std::max(verification_.min_size, 1);
    program_.verification.max_verified_size = verification_.max_verified_size;
    program_.info.prints = verification_.prints;
    program_.info.formats = reference.channel == returned_text_channel;
    execution_.accepts_any_status = reference.move_count > 0 && reference.process.failure;
    if (execution_.mode == ExecutionMode::fork_server) {
      program_.overhead_time = fork_time;
    } else {
      program_.verification.launch_ns = Nanoseconds(verification_.launch_time).count();
      (sources_.spec.call ? program_.overhead_time : program_.startup_time) =
          verification_.launch_time;
    }
  }

  // Formats what the program printed, and the calls to try in its place.
  [[nodiscard]] std::string format_hint() const {
    const std::string printed = get_first_lines(verification_.reference.printed, 4);
    const std::string calls = suggest_calls(sources_);
    return (printed.empty() ? ""
                            : std::format("\nGiven {}, it printed:{}", reference_size, printed)) +
           (calls.empty() ? "" : '\n' + calls);
  }

  [[noreturn]] void reject_program(const std::string& cause, bool has_hint) const {
    throw_failure(FailureKind::invalid_program, "{}{}{}", cause,
                  format_build_remarks(*artifacts_[0], true), has_hint ? format_hint() : "");
  }

  // Throws if the program cannot be timed. Otherwise notes how far it can be.
  void check_timeable() {
    const std::string& reason = verification_.result.reason;
    const bool has_moves = verification_.reference.move_count > 0;
    if (verification_.result.status == VerificationStatus::wrong) reject_program(reason, false);
    if (has_moves && !verification_.solves_once) {
      reject_program(
          "it cannot be timed as it is, since it must solve n disks just once. What was read: " +
              reason,
          true);
    }
    if (has_moves && !verification_.reference.process.has_exited())
      reject_program(verification_.failure_after_moves, true);
    if (!sources_.spec.call && verification_.prints &&
        runner_.reads_more_before_output(verification_.launch_time)) {
      reject_program("it reads more input than n before its moves, such as a choice from a menu",
                     true);
    }

    // It may only have stopped printing, or it may reject large sizes.
    const bool stops = verification_.stop_size > 0 || !has_moves;
    const bool needs_growth_check = stops || verification_.reference.is_returned();
    const bool grows =
        !verification_.has_failed && (!needs_growth_check || check_growth(runner_, program_));
    const bool has_size_limit = stops && !grows;
    if (has_size_limit && verification_.max_verified_size >= options_.sizes.front()) {
      program_.max_size = verification_.max_verified_size;
      program_.oversize_reason = SkipReason::failed;
      if (program_.max_size < options_.sizes.back())
        add_note("has no time for larger sizes: " + reason);
    } else if (has_size_limit && (has_moves || verification_.has_failed)) {
      reject_program(
          reason + (verification_.has_failed ? "" : ", and its time does not grow from there"),
          !has_moves);
    } else if (has_size_limit) {
      program_.verification.ignores_size = true;
      program_.verification.note = program_.id.name + " cannot be timed as it is." + format_hint();
    } else if (has_moves && stops) {
      add_note("was verified only in part: " + reason);
    }
  }

  // Throws a Failure with the reason if the program has no silent variant.
  Benchmark prepare_silent_variant() {
    const auto check_condition = [](bool condition, std::string_view cause) {
      if (!condition) throw_failure(FailureKind::invalid_program, "{}", cause);
    };
    const ProgramRunner runner{artifacts_[1].value().command, options_.stop, runner_.reply};
    const auto observe_run = [this](const ProgramRunner& variant) {
      return observe_program(variant, {2 * reference_size},
                             options_.timeout_rule.compute_timeout(verification_.launch_time),
                             verification_.reference.format);
    };
    const Observation silent = observe_run(runner);
    check_condition(
        !silent.process.failure || (execution_.accepts_any_status && silent.process.has_exited()),
        "it fails");
    check_condition(silent.printed_bytes < move_count(2 * reference_size),
                    "it still prints, in a way that bench does not recognize");

    Benchmark variant = program_;
    variant.id.name = variant.verification.id.name = variant.info.name += silent_suffix;
    variant.info.description =
        program_.id.name + ", with the operands of each print evaluated, and its output skipped";
    variant.info.silent_variant_of = program_.id.name;
    variant.info.prints = false;
    variant.verification.note.clear();
    variant.executor = std::make_shared<ProgramExecutor>(runner, execution_);
    // Each operand is on a line of its own, so a move shows only if it arrived as one string.
    variant.info.formats =
        variant.info.formats || observe_run(runner.with_variable("HANOI_AUDIT", "1")).move_count >
                                    move_count(2 * reference_size) / 2;
    check_condition(check_growth(runner, variant), "its time does not grow with n");
    return variant;
  }

  // Memory is measured without output, whose buffers would hide the solver's own.
  void add_profiles(std::optional<Benchmark>& silent) {
    const BuildArtifact& traced = artifacts_[2] ? *artifacts_[2] : *artifacts_[0];
    std::optional<Command> meter = (silent ? artifacts_[1] : artifacts_[0])->memory_meter;
    if (!silent && program_.info.prints) meter.reset();
    const ProgramProfile profile =
        profile_program(runner_, traced, meter, program_.min_size, options_);
    if (profile.repeats_recursion)
      reject_program("it cannot be timed as it is, since it runs its recursion more than once",
                     true);
    for (Benchmark* benchmark : {&program_, silent ? &*silent : nullptr}) {
      if (benchmark == nullptr) continue;
      benchmark->info.family = profile.family;
      for (ProfileRecord record : profile.records) {
        record.id = benchmark->id;
        if (record.disk_count <= verification_.max_verified_size)
          record.move_count = move_count(record.disk_count);
        if (silent && benchmark == &program_) record.stack_bytes = record.heap_bytes = std::nullopt;
        benchmark->profile.push_back(record);
      }
    }
  }

  // Returns whether a solve takes longer than the launch at any size up to 32, as that of any
  // solver does. Sets `benchmark.info.heap_grows` from the page faults of those solves.
  bool check_growth(const ProgramRunner& runner, Benchmark& benchmark) const {
    constexpr std::uint64_t min_grown_bytes = 16 << 20;  // which take about 10 ms to touch
    constexpr Seconds min_work_time{0.01};
    constexpr Seconds min_sleep_time{1};
    const Seconds threshold = 2 * benchmark.startup_time + benchmark.overhead_time + min_work_time;
    ProgramExecutor executor(runner, execution_);
    for (const int size : {11, 14, 17, 20, 23, 26, 29, 32}) {
      const auto solve = capture_failure([&] {
        return executor.measure_solve(size, options_.timeout_rule.compute_timeout(threshold));
      });
      rethrow_external_failure(solve);
      if (!solve) return true;  // timing it shows whether that failure is at a size that matters
      if (execution_.mode != ExecutionMode::fork_server) {
        benchmark.info.heap_grows =
            solve->touched_bytes >
            verification_.reference.process.exit.touched_bytes + min_grown_bytes;
      }
      const auto& [wall_time, cpu_time] = solve->timing;
      if (get_effective_time(wall_time, cpu_time) > threshold ||
          wall_time > threshold + min_sleep_time)
        return true;
    }
    return false;
  }

  void add_note(const std::string& predicate) {
    std::string& note = program_.verification.note;
    note += std::format("{}{} {}.", note.empty() ? "" : " ", program_.id.name, predicate);
  }

  Sources sources_;
  const PrepareOptions& options_;
  Benchmark program_;
  ProgramExecutor::Options execution_;
  // By Variant.
  std::array<Result<BuildArtifact>, 3> artifacts_{
      {std::unexpected(Failure{}), std::unexpected(Failure{FailureKind::invalid_program}),
       std::unexpected(Failure{})}};
  ProgramRunner runner_;
  ProgramVerification verification_;
};

}  // namespace

SolverInfo describe_program(const ProgramSpec& spec) {
  const std::string file = sanitize_line(spec.get_absolute_path().filename().string());
  return {.name = spec.name,
          .description = spec.call
                             ? std::format("{} in your program {}", sanitize_line(*spec.call), file)
                             : "your program " + file,
          .kind = spec.call ? SolverKind::call : SolverKind::program};
}

Result<std::vector<Benchmark>> prepare_program(const ProgramSpec& spec,
                                               std::optional<OptimizationLevel> level,
                                               const PrepareOptions& options) {
  return capture_failure([&] { return ProgramPreparer(spec, level, options).prepare_benchmarks(); })
      .transform_error(attribute_failure);
}

VerificationResult check_program(const ProgramSpec& spec, const Puzzle& puzzle,
                                 TimeoutRule timeout_rule, const std::stop_token& stop) {
  const Result<VerificationResult> checked = capture_failure([&] {
    const Sources sources = read_sources(spec);
    const TemporaryDirectory directory;
    const BuildArtifact artifact = build_program(sources, {}, directory, stop);
    ProgramRunner runner{artifact.command, stop};
    const ProgramVerification verification =
        verify_program(runner, puzzle, timeout_rule,
                       [&puzzle](int size, Seconds) { return size < puzzle.disks ? size + 1 : 0; });
    VerificationResult result = verification.result;
    // A skipped line may be all that is wrong with the moves.
    if (!artifact.notes.empty() && result.status == VerificationStatus::wrong)
      result.status = VerificationStatus::cannot_tell;
    result.reason += format_build_remarks(artifact, !result.is_solution());
    if (const std::string printed = get_first_lines(verification.reference.printed, 2);
        verification.reference.move_count == 0 && !printed.empty()) {
      result.reason += ". It printed:" + printed;
    }
    return result;
  });
  if (checked || checked.error().kind == FailureKind::cancelled) return checked.value();
  return {VerificationStatus::cannot_tell, attribute_failure(checked.error()).detail};
}

}  // namespace hanoi
