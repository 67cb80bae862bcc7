#pragma once

// One function for each `op` of the page's protocol/edits.ts, which says what each does.

#include <string>
#include <vector>

#include "compiler/ide/edit/editing.hpp"
#include "compiler/ide/edit/request.hpp"

namespace gsg::compiler::ide::edit {

// values.cpp
void set_value(Editing& editing, const Request& request);
void remove_value(Editing& editing, const Request& request);
void insert_value(Editing& editing, const Request& request);
void rename_key(Editing& editing, const Request& request);

// adding_nodes.cpp
void add_node(Editing& editing, const Request& request);
void add_step(Editing& editing, const Request& request);
void add_item(Editing& editing, const Request& request);
void add_graph(Editing& editing, const Request& request);

// states.cpp
void add_state(Editing& editing, const Request& request);
void add_layer(Editing& editing, const Request& request);
void add_transition(Editing& editing, const Request& request);
void set_target(Editing& editing, const Request& request);
void set_initial(Editing& editing, const Request& request);

// declarations.cpp
void declare(Editing& editing, const Request& request);
void redeclare(Editing& editing, const Request& request);
void add_row(Editing& editing, const Request& request);

// wiring.cpp
void wire(Editing& editing, const Request& request);
void rewire(Editing& editing, const Request& request);
void wire_data(Editing& editing, const Request& request);
void unwire_data(Editing& editing, const Request& request);

// moving.cpp
void move_things(Editing& editing, const Request& request);

// extracting.cpp
void extract_steps(Editing& editing, const Request& request);
void inline_node(Editing& editing, const Request& request);

// deleting.cpp
void delete_things(Editing& editing, const Request& request);

// copying.cpp and pasting.cpp
std::string copy_as_yaml(Editing& editing, const std::vector<Path>& things);
void paste(Editing& editing, const Request& request);

// positions.cpp
void place_cards(Editing& editing, const Request& request);
void fold_things(Editing& editing, const Request& request);

}  // namespace gsg::compiler::ide::edit
