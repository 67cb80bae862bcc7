#pragma once

// The parts of a catalogue that an editor also shows by themselves.

#include <string>

#include "compiler/language/functions/library.hpp"
#include "compiler/language/system.hpp"
#include "gsg/catalogue.hpp"

namespace gsg::compiler {

/// A literal on one line, as an author would write it.
std::string written_default(const Tree& value);
/// The port's own documentation, and then its constraints.
std::string port_doc(const Port& port);

FunctionEntry catalogue_function(const library::Function& function);
/// It is described as it is written, so that it is listed even while its file has mistakes.
FunctionEntry catalogue_function(const Entry& function, const std::string& owner);

}  // namespace gsg::compiler
