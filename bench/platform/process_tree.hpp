// A process's descendants. Only Linux lists them; other systems rely on the process group.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <set>

namespace hanoi {

// Makes this process the parent of any descendant whose own parent exits. It survives exec.
void adopt_orphans();

// Has this process killed when its parent thread exits.
void exit_with_parent();

// Lists the children of every thread of `parent`.
std::set<pid_t> list_children(pid_t parent);

std::uint64_t get_tree_resident_bytes(pid_t root);

}  // namespace hanoi
