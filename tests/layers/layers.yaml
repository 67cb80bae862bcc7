# The folders that each folder may include, besides itself. A folder may only name those above it,
# so there is no cycle. Each folder directly in compiler or vm needs a line. Any other folder that
# has none counts as a part of its parent.
folders:
  schema: []

  vm/include: []
  vm: [schema, vm/include]
  vm/load: [schema, vm/include, vm]
  vm/run: [schema, vm/include, vm]
  vm/api: &calls_the_interpreter [schema, vm/include, vm, vm/run]
  vm/batch: *calls_the_interpreter
  vm/profile: *calls_the_interpreter
  vm/save: *calls_the_interpreter

  compiler/include: []
  compiler: [schema, compiler/include]
  compiler/report: [compiler/include, compiler]
  compiler/read: [compiler/include, compiler, compiler/report]
  compiler/model: [schema, compiler/include, compiler]
  compiler/system: [schema, compiler/include, compiler, compiler/read, compiler/model]
  compiler/ir: [schema, compiler/include, compiler, compiler/model]
  compiler/library: [schema, compiler/include, compiler, compiler/model, compiler/ir]
  compiler/expression:
    [schema, compiler/include, compiler, compiler/model, compiler/system, compiler/library]
  compiler/import/kit: [compiler/include, compiler/read, compiler/expression]
  compiler/import/gltf: &importer
    [compiler/include, compiler, compiler/read, compiler/model, compiler/import/kit]
  compiler/import/scxml: *importer
  compiler/import: [compiler/include, compiler/read, compiler/import/gltf, compiler/import/scxml]
  compiler/check:
    [schema, compiler/include, compiler, compiler/model, compiler/import, compiler/system,
     compiler/library, compiler/expression]
  compiler/lint: [compiler/include, compiler, compiler/model, compiler/library]
  compiler/lower:
    [schema, compiler/include, compiler, compiler/model, compiler/ir, compiler/library,
     compiler/check]
  compiler/optimise: [schema, compiler, compiler/ir, compiler/lower]
  compiler/emit: [schema, compiler/include, compiler, compiler/ir, compiler/optimise]
  compiler/disassemble: [schema, compiler/include, compiler]
  compiler/driver:
    [compiler/include, compiler, compiler/model, compiler/import, compiler/import/kit,
     compiler/system, compiler/library, compiler/check, compiler/lint, compiler/lower,
     compiler/emit]
  compiler/diagram:
    [compiler/include, compiler, compiler/model, compiler/system, compiler/library,
     compiler/expression, compiler/check, compiler/lower, compiler/driver]
  compiler/json_schema:
    [compiler/include, compiler, compiler/model, compiler/import/kit, compiler/system,
     compiler/check, compiler/driver]

  cli/simulator: [vm/include, compiler/include]
  cli/simulator/scene: [vm/include, compiler/include, cli/simulator]
  cli/simulator/scenario: [vm/include, compiler/include, cli/simulator, cli/simulator/scene]
  cli: [vm/include, compiler/include, cli/simulator, cli/simulator/scenario]

# Headers that belong in an earlier folder, and that these files include against the rule above.
# The test fails for an entry that is no longer needed.
exceptions:
  compiler/check/digraph.hpp: [compiler/ir/components.hpp]
  compiler/import/gltf/import.cpp: [compiler/check/digraph.hpp, compiler/ir/components.hpp]
