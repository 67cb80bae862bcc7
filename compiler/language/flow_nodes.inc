// The language's flow nodes, each defined once. NodeKind, the checker, the declaration of each
// node's lowering, the JSON Schema and the reference page are all made from this list.
//
// GSG_FLOW_NODE(Name, members...) takes the members of BuiltInNode (built_in_nodes.hpp) from
// `category` on, in order. The includer defines the macro, and this file undefines it.

// clang-format off

GSG_FLOW_NODE(OnStart,
  .category = "Entry points",
  .doc = "Fires when the instance starts. Several fire as written.",
  .placement = Placement::FlowOnly,
  .triggers = {{"Output", "The instance has started."}})

GSG_FLOW_NODE(OnStop,
  .category = "Entry points",
  .doc = "Fires when the instance stops. Its steps can't wait.",
  .placement = Placement::FlowOnly,
  .triggers = {{"Output", "The instance is stopping."}})

GSG_FLOW_NODE(OnUpdate,
  .category = "Entry points",
  .doc = "Fires on every tick, after running nodes have updated.",
  .placement = Placement::FlowOnly,
  .triggers = {{"Output", "Fires on each tick.", ListRole::Update}},
  .outputs = {{"DeltaTime", Form::Float, "The length of this tick, in seconds."}},
  .traits = {.listens = true})

GSG_FLOW_NODE(OnEvent,
  .category = "Entry points",
  .doc = "Fires each time that an event is delivered. Its outputs are the event's fields, which its "
         "own steps can also read by their names alone.",
  .placement = Placement::FlowOnly,
  .inputs = {{.name = "Event",
              .form = Form::Event,
              .doc = "The event to listen for; without this, the one that has the node's id.",
              .optional = true},
             retrigger_input("What another event does while the steps wait. Required if they can."),
             max_input(),
             when_full_input()},
  .triggers = {{"Output", "The event has arrived."}},
  .traits = {.listens = true, .event_fields = EventFields::Outputs})

GSG_FLOW_NODE(OnLoad,
  .category = "Entry points",
  .doc = "Fires at the first call after a save is loaded or a graph is hot-reloaded.",
  .triggers = {{"Output", "The steps that bring an older save up to date."}})

GSG_FLOW_NODE(Do,
  .category = "Branches",
  .doc = "A named list of steps.",
  .pins = {"Input"},
  .triggers = {{"Output", "The steps."}})

GSG_FLOW_NODE(If,
  .category = "Branches",
  .doc = "Takes one of two ways.",
  .pins = {"Input"},
  .inputs = {{"Condition", Form::Bool, "Decides which way."}},
  .triggers = {{"IfTrue", "The condition holds."}, {"IfFalse", "It doesn't."}})

GSG_FLOW_NODE(Branch,
  .category = "Branches",
  .doc = "Takes the first case whose condition holds.",
  .pins = {"Input"},
  .cases = {.present = true, .inputs = {{"Condition", Form::Bool, "Selects this case."}}},
  .triggers = {{"Default", "No case was taken."}})

GSG_FLOW_NODE(Switch,
  .category = "Branches",
  .doc = "Takes the first case whose value equals its own.",
  .pins = {"Input"},
  .inputs = {{"Value", Form::Any, "What the cases are compared with."}},
  .cases = {.present = true, .inputs = {{"Value", Form::Any, "Selects this case."}}},
  .triggers = {{"Default", "No case was taken."}},
  .typing = Typing::Compared)

GSG_FLOW_NODE(RandomBranch,
  .category = "Branches",
  .doc = "Takes one case at random.",
  .pins = {"Input"},
  .cases = {.present = true, .inputs = {{"Weight", Form::Float, "Its share of the chances.", "1"}}},
  .traits = {.draws = true, .exits = Exits::OfferedItem})

GSG_FLOW_NODE(Salient,
  .category = "Branches",
  .doc = "Takes the most fitting of the cases that are allowed, as barks and storylets need.",
  .pins = {"Input"},
  .inputs = {{"LeastSeen", Form::Bool,
              "It only considers the cases that it has taken the fewest times.", "true"},
             {"BestScore", Form::Bool, "Of those, it only considers the ones with the highest Score.",
              "true"},
             {"AtRandom", Form::Bool, "Of those, it takes any one, and not the first.", "false"}},
  .cases = {.present = true,
            .inputs = {{.name = "Score",
                        .form = Form::Int,
                        .doc = "Without this, the number of conditions in its `when`, and one more "
                               "for `once`.",
                        .optional = true}}},
  .triggers = {{"Default", "No case is allowed."}},
  .traits = {.holds_state = true},
  .gives_way = true)

GSG_FLOW_NODE(For,
  .category = "Loops",
  .doc = "Counts through a range of ints. The bounds are read once.",
  .pins = {"Start", "Break"},
  .inputs = {{"From", Form::Int, "The first index.", "0"},
             {"To", Form::Int, "One more than the last index."}},
  .triggers = loop_triggers(),
  .outputs = {{"Index", Form::Int, "The index of this pass."}},
  .traits = {.holds_state = true})

GSG_FLOW_NODE(ForEach,
  .category = "Loops",
  .doc = "Goes through the items of a list, or the entries of a map.",
  .pins = {"Start", "Break"},
  .inputs = {{"List", Form::List, "The items."}},
  .triggers = loop_triggers(),
  .outputs = {{"Item", Form::Any, "The item of this pass."},
              {"Index", Form::Int, "Its place in the list, from 0."}},
  .typing = Typing::ItemOfList,
  .traits = {.holds_state = true})

GSG_FLOW_NODE(While,
  .category = "Loops",
  .doc = "Repeats its body for as long as a condition holds.",
  .pins = {"Start", "Break"},
  .inputs = {{"Condition", Form::Bool, "Tested before each pass."}},
  .triggers = loop_triggers(),
  .traits = {.holds_state = true})

GSG_FLOW_NODE(Spawn,
  .category = "Side by side",
  .doc = "Starts its steps and does not wait for them.",
  .pins = {"Input", "Stop"},
  .inputs = {retrigger_input("What another start does while the steps wait. Required if that can "
                             "happen and steps remain after the wait; otherwise it restarts them."),
             max_input(),
             when_full_input()},
  .triggers = {{"Body", "The steps that go on by themselves.", ListRole::Spawned}})

GSG_FLOW_NODE(Together,
  .category = "Side by side",
  .doc = "Starts each case in order, and is done when all have finished.",
  .pins = {"Start", "Stop"},
  .cases = {.present = true, .role = ListRole::Case},
  .triggers = {{"Done", "Every case has finished."}},
  .traits = {.holds_state = true, .runs_others = true})

GSG_FLOW_NODE(Race,
  .category = "Side by side",
  .doc = "Starts each case in order. The first to finish cancels the rest.",
  .pins = {"Start", "Stop"},
  .cases = {.present = true, .role = ListRole::Case},
  .triggers = {{"Done", "One case has finished."}},
  .traits = {.holds_state = true, .runs_others = true})

GSG_FLOW_NODE(Selector,
  .category = "Behaviour trees",
  .doc = "Runs the first case that is allowed, and if that fails, tries the next.",
  .pins = {"Start", "Stop"},
  .inputs = {{"Repeat", Form::Bool, "It fires neither trigger, and chooses again on the next tick.",
              "false"},
             {"Interrupt", Form::Bool,
              "While a case waits, it chooses again if that case's `when` turns false or an earlier "
              "one turns true.", "true"}},
  .cases = {.present = true,
            .inputs = {{.name = "Score",
                        .form = Form::Float,
                        .doc = "If every case has one, they are tried from the highest.",
                        .optional = true}},
            .role = ListRole::Case},
  .triggers = {{"Done", "A case has finished."}, {"Failed", "No case is left."}},
  .traits = {.holds_state = true, .runs_others = true, .catches_failure = true},
  .gives_way = true)

GSG_FLOW_NODE(Fail,
  .category = "Behaviour trees",
  .doc = "Ends the steps around it as failed, as far out as the nearest case of a Selector.",
  .pins = {"Input"},
  .traits = {.fails = true},
  .gives_way = true)

GSG_FLOW_NODE(Once,
  .category = "Gates",
  .doc = "Lets one trigger through, and no more until Reset.",
  .pins = {"Input", "Reset"},
  .triggers = {{"Output", "The first trigger."}},
  .traits = {.holds_state = true, .is_gate = true, .exits = Exits::Uncertain})

GSG_FLOW_NODE(Valve,
  .category = "Gates",
  .doc = "Lets triggers through while it is open.",
  .pins = {"Input", "Open", "Close", "Toggle"},
  .inputs = {{"StartOpen", Form::Bool, "Whether it is open at first.", "true"}},
  .triggers = {{"Output", "A trigger has come through."}},
  .outputs = {{"IsOpen", Form::Bool, "Whether it is open now."}},
  .traits = {.holds_state = true, .is_gate = true, .exits = Exits::Uncertain})

GSG_FLOW_NODE(Cooldown,
  .category = "Gates",
  .doc = "Lets a trigger through, and then no other for a while.",
  .pins = {"Input", "Reset"},
  .inputs = {{"Duration", Form::Seconds, "How long it stays shut."}},
  .triggers = {{"Output", "It was ready."}, {"NotReady", "It is still cooling down."}},
  .traits = {.holds_state = true, .is_gate = true})

GSG_FLOW_NODE(Stepper,
  .category = "Gates",
  .doc = "Takes its next case each time that it is triggered.",
  .pins = {"Input", "Reset"},
  .inputs = {{.name = "Mode",
              .form = Form::Choice,
              .doc = "After the last case: start again, stay there, or go back. `shuffle` takes each "
                     "once in random order, and never the same twice in a row.",
              .default_value = "loop",
              .choices = {"loop", "hold", "ping_pong", "shuffle"}}},
  .cases = {.present = true},
  .outputs = {{"Index", Form::Int, "The case that it took, from 0."}},
  .traits = {.holds_state = true, .exits = Exits::OfferedItem})

GSG_FLOW_NODE(All,
  .category = "Gates",
  .doc = "Fires when each of its pins has fired, and then waits for them all again.",
  .pins = {"Reset"},
  .inputs = {{"Pins", Form::Names, "The names of its pins, which come before Reset."}},
  .triggers = {{"Output", "The last pin has fired."}},
  .traits = {.holds_state = true, .is_gate = true, .exits = Exits::Uncertain})

GSG_FLOW_NODE(SetVariable,
  .category = "Actions",
  .doc = "Assigns a variable, as the step 'name = value' does.",
  .pins = {"Input"},
  .inputs = {{"Variable", Form::Variable, "The variable to set."},
             {"Value", Form::Any, "Its new value."}},
  .triggers = action_triggers(),
  .typing = Typing::Assigned)

GSG_FLOW_NODE(Log,
  .category = "Actions",
  .doc = "Passes a message to the host.",
  .pins = {"Input"},
  .inputs = {{"Message", Form::String, "Text, with {expression} holes."}},
  .triggers = action_triggers(),
  .traits = {.has_effects = true})

GSG_FLOW_NODE(SendEvent,
  .category = "Actions",
  .doc = "Queues an event. The event's fields are inputs too.",
  .pins = {"Input"},
  .inputs = {{"Event", Form::Event, "The event to send."},
             {"Delay", Form::Seconds, "How long to hold it back.", "0"}},
  .triggers = action_triggers(),
  .outputs = {{"Id", Form::Int, "What CancelEvent takes; 0 without a delay."}},
  .traits = {.has_effects = true, .event_fields = EventFields::Inputs})

GSG_FLOW_NODE(RaiseEvent,
  .category = "Actions",
  .doc = "Queues an event ahead of those that were sent. The event's fields are inputs too.",
  .pins = {"Input"},
  .inputs = {{"Event", Form::Event, "The event to raise."}},
  .triggers = action_triggers(),
  .traits = {.has_effects = true, .event_fields = EventFields::Inputs})

GSG_FLOW_NODE(CancelEvent,
  .category = "Actions",
  .doc = "Drops a delayed event that is still pending.",
  .pins = {"Input"},
  .inputs = {{"Id", Form::Int, "The Id that SendEvent gave."}},
  .triggers = action_triggers(),
  .traits = {.has_effects = true})

GSG_FLOW_NODE(Wait,
  .category = "Timers",
  .doc = "Waits for a time. A wait of zero or less ends on the next tick.",
  .pins = timer_pins(),
  .inputs = {{"Duration", Form::Seconds, "How long to wait."}},
  .triggers = {{"Done", "The time is up."}},
  .outputs = {running_output()},
  .traits = {.waits = true, .deadline_input = "Duration"})

GSG_FLOW_NODE(StopWatch,
  .category = "Timers",
  .doc = "Counts time, and fires on each tick while it does.",
  .pins = timer_pins(),
  .inputs = {{.name = "Duration",
              .form = Form::Seconds,
              .doc = "When it ends; without this, never.",
              .optional = true}},
  .triggers = stopwatch_triggers(),
  .outputs = {{"Elapsed", Form::Float, "The seconds counted, up to Duration."},
              progress_output(),
              running_output()},
  .traits = {.waits = true})

GSG_FLOW_NODE(Tween,
  .category = "Timers",
  .doc = "Moves a float, vector, colour or quaternion from one value to another over time.",
  .pins = timer_pins(),
  .inputs = {{"From", Form::Any, "The first value."},
             {"To", Form::Any, "The last value, which it reaches exactly."},
             {"Duration", Form::Seconds, "How long it takes."},
             {"Ease", Form::Choice, "The curve.", "linear", false, library::ease_curves()}},
  .triggers = stopwatch_triggers(),
  .outputs = {{"Result", Form::Any, "The value now."}, progress_output(), running_output()},
  .typing = Typing::Blended,
  .traits = {.waits = true})

GSG_FLOW_NODE(WaitUntil,
  .category = "Watchers",
  .doc = "Waits until a condition holds.",
  .pins = {"Start", "Stop"},
  .inputs = {{"Condition", Form::Bool, "Tested at once, and then on each tick."}},
  .triggers = {{"Done", "The condition holds."}},
  .traits = {.waits = true})

GSG_FLOW_NODE(WaitEvent,
  .category = "Watchers",
  .doc = "Waits for an event. Its outputs are the event's fields.",
  .pins = {"Start", "Stop"},
  .inputs = {{"Event", Form::Event, "The event to wait for."},
             {.name = "Timeout",
              .form = Form::Seconds,
              .doc = "When to give up; without this, never.",
              .optional = true},
             {.name = "Where",
              .form = Form::Bool,
              .doc = "Only an event for which this holds counts. It reads the arriving fields "
                     "through the node's id.",
              .optional = true}},
  .triggers = {{"Done", "The event has arrived."}, {"TimedOut", "It did not come in time."}},
  .traits = {.waits = true, .event_fields = EventFields::Outputs, .deadline_input = "Timeout"})

GSG_FLOW_NODE(OnChange,
  .category = "Watchers",
  .doc = "Once started, compares a value on each tick with what it was.",
  .pins = {"Start", "Stop"},
  .inputs = {{"Value", Form::Any, "The value to watch."}},
  .triggers = {{"Output", "The value has changed.", ListRole::Update}},
  .traits = {.waits = true})

GSG_FLOW_NODE(Tell,
  .category = "Worlds",
  .doc = "Sends an event to one instance, once this call has ended. The event's fields are inputs "
         "too.",
  .pins = {"Input"},
  .inputs = {{"To", Form::Instance, "The instance. One that is gone hears nothing."},
             {"Event", Form::Event, "The event to send."}},
  .triggers = action_triggers(),
  .traits = {.has_effects = true,
             .event_fields = EventFields::Inputs,
             .world_role = WorldRole::Tell},
  .gives_way = true)

GSG_FLOW_NODE(Broadcast,
  .category = "Worlds",
  .doc = "Sends an event to all other instances, oldest first, once this call has ended. The "
         "event's fields are inputs too.",
  .pins = {"Input"},
  .inputs = {{"Event", Form::Event, "The event to send."}},
  .triggers = action_triggers(),
  .traits = {.has_effects = true,
             .event_fields = EventFields::Inputs,
             .world_role = WorldRole::Broadcast},
  .gives_way = true)

GSG_FLOW_NODE(Halt,
  .category = "Worlds",
  .doc = "Stops an instance, once this call has ended and what it sent before has been delivered.",
  .pins = {"Input"},
  .inputs = {{"Instance", Form::Instance, "The instance to stop, which may be gone already."}},
  .triggers = action_triggers(),
  .traits = {.has_effects = true, .world_role = WorldRole::Halt},
  .gives_way = true)

GSG_FLOW_NODE(WaitFinished,
  .category = "Worlds",
  .doc = "Waits until none of some instances is running.",
  .pins = {"Start", "Stop"},
  .inputs = {{"Instances", Form::Any, "An instance or a list of them, which is read once."}},
  .triggers = {{"Done", "Each has finished or faulted."}},
  .typing = Typing::Instances,
  .traits = {.waits = true, .world_role = WorldRole::WaitFinished},
  .gives_way = true)

GSG_FLOW_NODE(Stop,
  .category = "Endings",
  .doc = "Finishes the instance: cancels all that waits and fires OnStop.",
  .pins = {"Input"},
  .traits = {.ends_graph = true, .has_effects = true})

GSG_FLOW_NODE(Jump,
  .category = "Endings",
  .doc = "Leaves for another graph of the container.",
  .pins = {"Input"},
  .inputs = destination_inputs(),
  .traits = {.ends_graph = true, .has_effects = true})

GSG_FLOW_NODE(Detour,
  .category = "Endings",
  .doc = "Leaves for another graph of the container as Jump does, and comes back when that returns.",
  .placement = Placement::FlowOnly,
  .pins = {"Start"},
  .inputs = destination_inputs(),
  .triggers = {{"Done", "The other graph has returned."}},
  .traits = {.waits = true, .has_effects = true},
  .gives_way = true)

GSG_FLOW_NODE(Return,
  .category = "Endings",
  .doc = "Ends a function's steps, a Detour, or a graph that is used as a node, which computes its "
         "outputs.",
  .placement = Placement::FlowOnly,
  .pins = {"Input"},
  .inputs = {{"Trigger", Form::Exit, "What the graph's node fires: Done, Failed or one of `exits`.",
              "Done"}},
  .traits = {.ends_graph = true})

// clang-format on

#undef GSG_FLOW_NODE
