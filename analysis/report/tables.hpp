// The tables of a run's report.
#pragma once

#include "analysis/report/table.hpp"
#include "analysis/statistics/summary.hpp"

namespace hanoi {

// A row for each solver, fastest first.
Table create_summary_table(const RunSummary& run);
// The same for people: a column in which all rows agree becomes a note.
Table create_compact_summary_table(const RunSummary& run);

// A row for each size, in milliseconds. The last column lists the solvers that were not measured.
Table create_times_table(const RunSummary& run);
// The same for people, who see "~" in place of the last column.
Table create_compact_times_table(const RunSummary& run);

Table create_fit_table(const RunSummary& run);
Table create_memory_table(const RunSummary& run);
Table create_levels_table(const RunSummary& run);
Table create_machine_table(const RunInfo& info);

}  // namespace hanoi
