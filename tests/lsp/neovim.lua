-- An author's session in Neovim. neovim.sh runs this in an empty folder.

local patience = 30000

local function expect(what, actual, wanted)
  if not vim.deep_equal(actual, wanted) then
    error(("%s: got %s, wanted %s"):format(what, vim.inspect(actual), vim.inspect(wanted)), 2)
  end
end

local function eventually(what, read, wanted)
  vim.wait(patience, function()
    return vim.deep_equal(read(), wanted)
  end, 10)
  expect(what, read(), wanted)
end

local function line(number)
  return vim.fn.getline(number)
end

local function show(file)
  vim.cmd("hide edit " .. file)
end

local function put_cursor_on(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V" .. text, "c") > 0, "the buffer has no " .. text)
end

local function ask(method, parameters)
  parameters = vim.tbl_extend("keep", parameters or {}, vim.lsp.util.make_position_params())
  local _, reply = next(vim.lsp.buf_request_sync(0, "textDocument/" .. method, parameters, patience))
  return reply.result, reply.error
end

--- Gives a function that reads a buffer's diagnostics, each as its code and the text that it marks.
local function marks_in(file)
  return function()
    local buffer = vim.fn.bufnr(file)
    return vim.tbl_map(function(found)
      local text = vim.fn.getbufline(buffer, found.lnum + 1)[1]
      return found.code .. " " .. text:sub(found.col + 1, found.end_col)
    end, vim.diagnostic.get(buffer))
  end
end

local function write_project()
  -- The system is saved as Windows would, with a byte order mark and CRLF.
  vim.fn.writefile({
    "\239\187\191extends: flow\r",
    "variables:\r",
    "  hp: {type: int, doc: Health.}\r",
  }, "camp.yaml")
  vim.fn.writefile({
    "system: camp.yaml",
    "nodes:",
    "  begin:",
    "    type: OnStart",
    "    Output:",
    '      - {log: "😀 {hp} {hpp}"}',
    "      - {type: Wait, id: nap, Duration: 1}",
  }, "wolf.yaml")
  vim.fn.writefile({ "extends: wolf.yaml", "variables: {hp: 3}" }, "cub.yaml")
  vim.fn.writefile({ "graph: cub.yaml", "steps: [expect: {variables: {hp: 3}}]" }, "cub.test.yaml")
end

local function fixes_a_mistake()
  show("wolf.yaml")
  eventually("the mistake", marks_in("wolf.yaml"), { "G202 hpp" })
  put_cursor_on("hpp")
  local actions = ask("codeAction", {
    range = vim.lsp.util.make_range_params().range,
    context = { diagnostics = {} },
  })
  expect("the fix", actions[1].title, "Change to 'hp'")
  vim.lsp.util.apply_workspace_edit(actions[1].edit, "utf-16")
  expect("the fixed line", line(6), '      - {log: "😀 {hp} {hp}"}')
  eventually("no mistake", marks_in("wolf.yaml"), {})
end

local function completes_a_half_typed_line()
  vim.fn.append(7, "      - {type: Tween, Dur ")
  vim.fn.cursor(8, #line(8))
  local items = vim.tbl_filter(function(item)
    return item.label == "Duration"
  end, (ask("completion")))
  vim.lsp.util.apply_text_edits({ items[1].textEdit }, vim.fn.bufnr(), "utf-16")
  expect("the completed line", line(8), "      - {type: Tween, Duration:  ")
  vim.cmd("8delete")
end

local function finds_names()
  put_cursor_on("hp}\"")
  expect("the hover", ask("hover").contents.value, "hp: int\n\nHealth.")
  local places = ask("references", { context = { includeDeclaration = true } })
  expect("the references", #places, 5)
  local symbols = ask("documentSymbol")
  expect("the symbols", { symbols[1].name, symbols[1].children[1].name }, { "begin", "nap" })
  vim.lsp.buf.definition()
  eventually("the definition", function()
    return { vim.fn.expand("%:t"), vim.fn.expand("<cword>") }
  end, { "camp.yaml", "hp" })
end

local function counts_unsaved_text_for_other_files()
  vim.fn.setline(3, "  mp: {type: int, doc: Health.}")
  eventually("the user's mistakes", marks_in("wolf.yaml"), { "G202 hp", "G202 hp" })
  vim.fn.setline(3, "  hp: {type: int, doc: Health.}")
  eventually("no mistake", marks_in("wolf.yaml"), {})
end

local function renames_across_files()
  show("wolf.yaml")
  put_cursor_on("hp}")
  local _, refusal = ask("rename", { newName = "nap" })
  expect("the clash", refusal.message:match("already the name"), "already the name")
  vim.lsp.buf.rename("health")
  eventually("the renamed line", function()
    return line(6)
  end, '      - {log: "😀 {health} {health}"}')
  put_cursor_on("nap")
  vim.lsp.buf.rename("rest!")
  eventually("a rename without was", function()
    return line(7)
  end, "      - {type: Wait, id: rest, Duration: 1}")
  vim.cmd("silent wall")
  local system = vim.fn.readfile("camp.yaml", "b")
  expect("the system's first line", system[1], "\239\187\191extends: flow\r")
  expect("its was", { system[3]:match("^  (health): .*(was: hp).*\r$") }, { "health", "was: hp" })
  expect("the scenario", vim.fn.system({ "gsgc", "test", "." }):match("%d+ passed"), "1 passed")
end

local passed, failure = pcall(function()
  write_project()
  fixes_a_mistake()
  completes_a_half_typed_line()
  finds_names()
  counts_unsaved_text_for_other_files()
  renames_across_files()
end)
io.stderr:write(passed and "\nThe session passed.\n" or "\n" .. failure .. "\n")
vim.cmd(passed and "qall!" or "cquit")
