#pragma once

#include <string>
#include <string_view>

#include "analysis/records/types.hpp"

namespace hanoi {

// Returns Java or JavaScript `source` with each print replaced by a chain of calls that pass its
// operands to the driver's sink. An operand is what remains when string literals, templates, + on
// strings and format calls are taken apart.
std::string silence_prints(std::string_view source, Language language);

}  // namespace hanoi
