#pragma once

#include "gsg/diagnostics.hpp"

namespace gsg::compiler::checking::codes {

// Files, declarations and reuse.
inline constexpr Code missing_system{1};
inline constexpr Code wrong_topology{2};
inline constexpr Code feature_off{3};
inline constexpr Code name_taken{4};
inline constexpr Code bad_setting{5};
inline constexpr Code unusable_graph{6};
inline constexpr Code use_cycle{7};
inline constexpr Code too_many_uses{8};
inline constexpr Code bad_variant{20};
inline constexpr Code bad_default{21};
inline constexpr Code misplaced_detour{22};
inline constexpr Code detour_cycle{23};
inline constexpr Code bad_markup{24};

// Nodes and their ports.
inline constexpr Code unknown_node_type{10};
inline constexpr Code missing_input{11};
inline constexpr Code unknown_output{12};
inline constexpr Code unknown_event{13};
inline constexpr Code unknown_variable{14};
inline constexpr Code unknown_graph{15};
inline constexpr Code read_only{16};
inline constexpr Code needs_connection{17};
inline constexpr Code wrong_input_type{18};
inline constexpr Code data_cycle{19};

// Steps.
inline constexpr Code bad_short_step{29};
inline constexpr Code bad_step{30};
inline constexpr Code unknown_node{31};
inline constexpr Code unknown_pin{32};
inline constexpr Code bare_id_waits{33};
inline constexpr Code cannot_wait{34};
inline constexpr Code needs_retrigger{35};
inline constexpr Code unreachable_step{36};
inline constexpr Code spawn_in_loop{37};
inline constexpr Code unwired_trigger{38, Severity::Warning};
inline constexpr Code load_needs_graph{39};
inline constexpr Code function_cannot_wait{40};
inline constexpr Code function_reaches_itself{41};
inline constexpr Code bad_max{42};
inline constexpr Code inside_copies{43};
inline constexpr Code unknown_exit{44};
inline constexpr Code shared_by_starts{45, Severity::Warning};
inline constexpr Code fresh_in_each_start{46, Severity::Warning};
inline constexpr Code repeats_for_ever{47, Severity::Warning};
inline constexpr Code failure_goes_nowhere{48, Severity::Warning};
inline constexpr Code hidden_field{49, Severity::Warning};

// State machines.
inline constexpr Code unknown_state{50};
inline constexpr Code bad_state{51};
inline constexpr Code bad_transition{52};
inline constexpr Code out_of_context{53};
inline constexpr Code random_delay{54, Severity::Warning};

// Worlds.
inline constexpr Code uncreatable_graph{60};
inline constexpr Code foreign_type{61};

}  // namespace gsg::compiler::checking::codes
