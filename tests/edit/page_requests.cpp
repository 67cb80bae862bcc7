#include "tests/edit/page_requests.hpp"

#include "compiler/ide/edit/splice/splice.hpp"
#include "gsg/compiler.hpp"
#include "gsg/edit.hpp"

namespace gsg::testing {
namespace {

EditReply read_edit_reply(const std::string& json) {
  const compiler::Tree reply = tree_of("reply.json", json);
  const auto member = [&](std::string_view name) {
    return reply.find(name) != nullptr ? *reply.find(name) : compiler::Tree();
  };
  return {member("text").text, member("refused").text, member("made")};
}

}  // namespace

compiler::FileReader reader_of(const GraphText& graph) {
  return [graph](const std::string& path) {
    return path == graph.file ? graph.text : compiler::read_from_disk(path);
  };
}

std::string as_json(const compiler::Tree& tree) {
  namespace edit = compiler::ide::edit;
  edit::Document document{.root = edit::piece_from(tree), .habits = {.is_json = true}};
  return edit::write_checked("value.json", document);
}

EditReply ask_for_edits(const GraphText& graph, const std::string& edits) {
  return read_edit_reply(
      compiler::apply_edits(graph.file, R"({"edits":)" + edits + "}", reader_of(graph)));
}

EditReply ask_for_copy(const GraphText& graph, const std::string& things) {
  return read_edit_reply(
      compiler::copy_things(graph.file, R"({"things":)" + things + "}", reader_of(graph)));
}

std::string errors_of(const GraphText& graph) {
  std::string errors;
  for (const auto& found :
       compiler::check_file(graph.file, {.reader = reader_of(graph)}).diagnostics) {
    errors += found.code.severity == compiler::Severity::Error ? found.message + "\n" : "";
  }
  return errors;
}

}  // namespace gsg::testing
