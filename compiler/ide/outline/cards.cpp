// Nodes and functions as cards, and their cases and options as lanes.

#include <algorithm>
#include <utility>

#include "compiler/analysis/check/settings.hpp"
#include "compiler/ide/outline/outliner.hpp"
#include "compiler/language/system/type_names.hpp"

namespace gsg::compiler::outlining {
namespace {

using checking::Draft;
using checking::Family;
using checking::NodeForm;

std::string text_at(const Tree& mapping, std::string_view key) {
  const Tree* value = mapping.find(key);
  return value != nullptr ? value->text : "";
}

std::string_view role_of_form(const NodeForm& form, const System& system) {
  if (form.used != nullptr) {
    return "use";
  }
  if (form.built_in != nullptr) {
    return role_of(*form.built_in);
  }
  return form.family == Family::Function ? "data" : role_of(system.node_types[form.index]);
}

std::vector<TriggerKey> triggers_of(const NodeForm& form) {
  const auto has_triggers = [](const checking::PortGroup& items) {
    return !items.triggers.empty();
  };
  const bool ends_through_items =
      form.kind == NodeKind::Host && std::ranges::any_of(form.multiports, has_triggers);
  const bool has_done =
      std::ranges::count(form.own.triggers, "Done", &checking::TriggerPort::name) > 0;
  std::vector<TriggerKey> triggers;
  triggers.reserve(form.own.triggers.size());
  for (const checking::TriggerPort& trigger : form.own.triggers) {
    triggers.push_back(
        {.name = std::string(trigger.name),
         .doc = form.built_in != nullptr ? form.built_in->triggers[triggers.size()].doc : "",
         .is_main = !form.pins.empty() && !ends_through_items &&
                    trigger.name == (has_done ? "Done" : "Output")});
  }
  return triggers;
}

template <typename Traced>
void add_trace_point(const Meanings& meanings, const std::map<const Traced*, std::uint32_t>& points,
                     const Traced& traced, Json& trace) {
  if (const auto point = points.find(&traced); point != points.end()) {
    trace.emplace("name", meanings.traced.points[point->second].name);
    trace["points"].push_back(point->second);
  }
}

Json trace_of_node(const Meanings& meanings, const std::vector<NodeId>& copies) {
  Json trace;
  for (const NodeId id : copies) {
    const Node& node = meanings.program.nodes[id];
    trace.emplace("name", node.name);
    add_trace_point(meanings, meanings.traced.of_nodes, node, trace);
  }
  return trace;
}

std::map<const Tree*, Json> traces_of_items(const Meanings& meanings, const Tree& node) {
  std::map<const Tree*, Json> traces;
  for (const NodeId id : meanings.nodes_at(node)) {
    const std::vector<Item>& items = meanings.program.nodes[id].items;
    for (std::size_t index = 0; index < items.size(); ++index) {
      add_trace_point(meanings, meanings.traced.of_items, items[index],
                      traces[meanings.analysis.drafts[id].items[index]]);
    }
  }
  return traces;
}

/// A list of items, with the shape that each of them has.
struct ListShape {
  std::string name;
  BlockShape item;
  bool is_parallel = false;
};

std::vector<ListShape> lists_of(Outliner& outliner, const NodeForm* form, const Tree& written) {
  std::vector<ListShape> lists;
  const bool is_data = form != nullptr && form->is_data();
  const FieldPorts* settings =
      &outliner.settings_of({is_data ? Mapping::DataItem : Mapping::FlowItem});
  if (form == nullptr) {
    // The lanes of a node whose type is misspelt stay as they were.
    const auto is_item = [&](const Tree& item) {
      return item.is_mapping() && outliner.meanings.nodes_at(item).empty();
    };
    for (const Entry& entry : written.entries) {
      if (!entry.value.items.empty() && std::ranges::all_of(entry.value.items, is_item)) {
        lists.push_back({entry.key, {.settings = settings}});
      }
    }
    return lists;
  }
  for (const checking::PortGroup& ports : form->multiports) {
    ListShape& list = lists.emplace_back(
        ListShape{std::string(ports.name),
                  {.inputs = &outliner.inputs_of(*form, ports), .settings = settings},
                  form->traits.runs_others && !form->traits.catches_failure});
    for (const checking::TriggerPort& trigger : ports.triggers) {
      list.item.triggers.push_back({std::string(trigger.name)});
    }
  }
  return lists;
}

Json outline_list(Outliner& outliner, const ListShape& shape, const Tree& node, const Site& site) {
  Things& things = outliner.file.things;
  const Entry* entry = checking::find_entry(node, shape.name);
  std::map<const Tree*, Json> traces = traces_of_items(outliner.meanings, node);
  Json items = Json::array();
  for (std::size_t index = 0; entry != nullptr && index < entry->value.items.size(); ++index) {
    const Tree& written = entry->value.items[index];
    Json item = outline_block(outliner, shape.item, written, written, site / index);
    set_if_any(item, "id", text_at(written, "id"));
    set_if_any(item, "trace", std::move(traces[&written]));
    items.push_back(things.finish(std::move(item), site.path / index, written.span));
  }
  Json list;
  list["name"] = shape.name;
  list["items"] = std::move(items);
  set_if_any(list, "parallel", shape.is_parallel);
  return things.finish(std::move(list), site.path, span_of(entry));
}

Json graph_opened_by(const Outliner& outliner, const NodeForm& form, const Node& node) {
  const Sources& sources = outliner.file.sources;
  const std::string& this_file = sources.files()[sources.main_file()].path;
  if (form.kind == NodeKind::Jump && node.target != none) {
    return {{"file", this_file}, {"graph", outliner.meanings.program.graphs[node.target].name}};
  }
  if (form.used != nullptr && form.used->container != nullptr) {
    return {{"file", this_file}, {"graph", form.used->name}};
  }
  if (form.used == nullptr && form.traits.world_role != WorldRole::Create) {
    return {};
  }
  for (const Tree* graph : {&outliner.body, outliner.meanings.file.body}) {
    const std::map<std::string, std::string> files = linked_files(sources, *graph);
    if (const auto found = files.find(std::string(form.own.name)); found != files.end()) {
      return {{"file", found->second}};
    }
  }
  return {};
}

/// Adds what only a node of a known type has.
void describe_form(const Outliner& outliner, NodeId id, Json& card) {
  const checking::Analysis& analysis = outliner.meanings.analysis;
  const Draft& draft = analysis.drafts[id];
  card["role"] = role_of_form(*draft.form, outliner.system);
  card["pins"] = analysis.program.nodes[id].pins;
  card["outputs"] = outputs_of_node(outliner, id);
  set_if_any(card, "opens", graph_opened_by(outliner, *draft.form, analysis.program.nodes[id]));
  if (const auto item = analysis.lets.find(id); item != analysis.lets.end()) {
    card["binds"] = item->second.name;
  }
}

std::string doc_of_output(const NodeForm& form, const System& system, const std::string& name) {
  if (form.built_in != nullptr) {
    const auto& outputs = form.built_in->outputs;
    const auto found = std::ranges::find(outputs, name, &BuiltInPort::name);
    return found != outputs.end() ? std::string(found->doc) : "";
  }
  if (form.used != nullptr || form.family == Family::Function) {
    return "";
  }
  const std::vector<Port>& outputs = system.node_types[form.index].own.outputs;
  const auto found = std::ranges::find(outputs, name, &Port::name);
  return found != outputs.end() ? found->doc : "";
}

}  // namespace

std::string_view role_of(const BuiltInNode& node) {
  if (node.pins.empty()) {
    return node.triggers.empty() ? "data" : "entry";
  }
  if (node.traits.waits) {
    return "wait";
  }
  return node.traits.has_effects || node.typing == Typing::Assigned ? "action" : "control";
}

std::string_view role_of(const NodeType& type) {
  switch (type.kind) {
    case NodeTypeKind::Action:
    case NodeTypeKind::Process:
      return type.world_role == WorldRole::Create ? "use" : "action";
    case NodeTypeKind::Latent:
      return "wait";
    case NodeTypeKind::State:
      return "state";
    default:
      return "data";
  }
}

std::map<std::string, std::string> linked_files(const Sources& sources, const Tree& graph) {
  std::map<std::string, std::string> files;
  for (const Entry& section : graph.entries) {
    if (section.key != "uses" && section.key != "creates") {
      continue;
    }
    for (const Entry& link : section.value.entries) {
      if (link.value.is_scalar() && !is_annotation(link)) {
        files[link.key] = sources.resolve(link.value.span, link.value.text);
      }
    }
  }
  return files;
}

Json outputs_of_node(const Outliner& outliner, NodeId id) {
  const Draft& draft = outliner.meanings.analysis.drafts[id];
  Json outputs = Json::array();
  for (const Output& declared : outliner.meanings.program.nodes[id].outputs) {
    Json& output = outputs.emplace_back();
    output["name"] = declared.name;
    if (!draft.is_broken) {
      output["type"] = type_name(declared.type, outliner.system);
    }
    set_if_any(output, "doc", doc_of_output(*draft.form, outliner.system, declared.name));
  }
  return outputs;
}

Json empty_card(std::string_view role, const std::string& type) {
  Json card;
  card["kind"] = "card";
  card["role"] = role;
  card["type"] = type;
  for (const char* list : {"fields", "settings", "triggers", "pins", "outputs", "lists"}) {
    card[list] = Json::array();
  }
  return card;
}

Json finish_card(Outliner& outliner, Json card, const std::string& id, const Tree& written,
                 const Path& path, std::optional<Span> span) {
  set_if_any(card, "id", id);
  set_if_any(card, "doc", descriptor::doc_of(written));
  if (const std::optional<ide::Placement> kept = outliner.file.layout.find(path, id)) {
    Json placement;
    for (const auto& [key, number] :
         {std::pair("x", kept->x), std::pair("y", kept->y), std::pair("width", kept->width),
          std::pair("height", kept->height)}) {
      set_if_any(placement, key, number ? Json(*number) : Json());
    }
    set_if_any(placement, "folded", kept->folded);
    set_if_any(card, "placement", std::move(placement));
  }
  return outliner.file.things.finish(std::move(card), path, span);
}

Json outline_node(Outliner& outliner, const Tree& written, const Entry* named, const Site& site) {
  const Meanings& meanings = outliner.meanings;
  const std::vector<NodeId>& copies = meanings.nodes_at(written);
  const Draft* draft = copies.empty() ? nullptr : &meanings.analysis.drafts[copies.front()];
  const NodeForm* form = draft != nullptr ? draft->form : nullptr;
  const Tree& values = draft != nullptr ? *draft->tree : written;
  const Site inside{site.path, draft != nullptr ? &draft->place : site.place};

  std::vector<Mapping> mappings{form != nullptr && form->is_data() ? Mapping::DataNode
                                                                   : Mapping::FlowNode};
  if (named == nullptr) {
    mappings.insert(mappings.begin(), Mapping::InlineNode);
  }
  BlockShape shape{.settings = &outliner.settings_of(mappings)};
  // An unknown type is a field, so that it can be put right.
  if (form != nullptr) {
    shape.inputs = &outliner.inputs_of(*form, form->own);
    shape.triggers = triggers_of(*form);
    shape.other_keys = {"type"};
  }
  Json card = empty_card("unknown", text_at(values, "type"));
  const std::vector<ListShape> lists = lists_of(outliner, form, written);
  for (const ListShape& list : lists) {
    shape.other_keys.push_back(list.name);
    card["lists"].push_back(outline_list(outliner, list, written, inside / list.name));
  }
  add_members(card, outline_block(outliner, shape, written, values, inside));
  if (form != nullptr) {
    describe_form(outliner, copies.front(), card);
    set_if_any(card, "trace", trace_of_node(meanings, copies));
  }
  return finish_card(outliner, std::move(card),
                     named != nullptr ? named->key : text_at(written, "id"), written, site.path,
                     named != nullptr ? span_of(named) : written.span);
}

Json outline_function(Outliner& outliner, const Entry& function) {
  const Meanings& meanings = outliner.meanings;
  const std::vector<NodeId>& copies = meanings.nodes_at(function.value);
  const Site site{outliner.path / "functions" / function.key,
                  copies.empty() ? &outliner.top : &meanings.analysis.drafts[copies.front()].place};
  const FieldPorts result{
      outliner.numbered({.name = "result", .doc = "What it gives, once the steps have run."})};
  const BlockShape shape{.inputs = &result,
                         .settings = &outliner.settings_of({Mapping::Function}),
                         .triggers = {{"steps", "Steps that run first. They can't wait."}},
                         .other_keys = {"inputs", "locals"}};
  Json card = empty_card("function", "function");
  add_members(card, outline_block(outliner, shape, function.value, function.value, site));
  set_if_any(card, "trace", trace_of_node(meanings, copies));
  return finish_card(outliner, std::move(card), function.key, function.value, site.path,
                     span_of(&function));
}

}  // namespace gsg::compiler::outlining
