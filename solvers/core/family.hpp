#pragma once

namespace hanoi {

// The technique that a solver uses.
enum class Family {
  printing,  // writes its moves to out.text()
  recursive,
  iterative,
  generator,
  reference,  // shows the machine's limit
};

}  // namespace hanoi
