# The folders that each folder may include, besides itself. A folder may only name those above it,
# so there is no cycle. Each folder directly in compiler or vm needs a line. Any other folder that
# has none counts as a part of its parent.
folders:
  schema: []

  vm/include: []
  vm: [schema, vm/include]
  vm/value: [schema, vm/include, vm]
  vm/run: [schema, vm/include, vm, vm/value]
  vm/load: [schema, vm/include, vm, vm/value, vm/run]
  vm/api: &calls_the_interpreter [schema, vm/include, vm, vm/value, vm/run]
  vm/batch: *calls_the_interpreter
  vm/profile: *calls_the_interpreter
  vm/save: *calls_the_interpreter
  vm/native: [schema, vm/include, vm, vm/value, vm/run, vm/load]
  vm/world: [schema, vm/include, vm, vm/value, vm/load, vm/run, vm/save]

  compiler/include: []
  compiler/base: [schema, compiler/include]
  compiler/syntax: [compiler/include, compiler/base]
  compiler/language: [schema, compiler/include, compiler/base]
  compiler/language/system:
    [schema, compiler/include, compiler/base, compiler/syntax, compiler/language]
  compiler/translation: [compiler/include, compiler/base, compiler/syntax, compiler/language]
  compiler/ir: [schema, compiler/include, compiler/base, compiler/language]
  # A function's definition includes its lowering, so these come after the IR.
  compiler/language/functions:
    [schema, compiler/include, compiler/base, compiler/language, compiler/ir]
  compiler/language/nodes: [compiler/language, compiler/language/functions]
  compiler/analysis/expression:
    [schema, compiler/include, compiler/base, compiler/language, compiler/language/system,
     compiler/language/functions]
  compiler/import/kit: [compiler/include, compiler/syntax, compiler/analysis/expression]
  compiler/import/gltf: &importer
    [compiler/include, compiler/base, compiler/syntax, compiler/language, compiler/import/kit]
  compiler/import/scxml: *importer
  compiler/import/yarn:
    [compiler/include, compiler/base, compiler/syntax, compiler/language, compiler/language/system,
     compiler/language/functions, compiler/import/kit]
  compiler/import:
    [compiler/include, compiler/syntax, compiler/import/gltf, compiler/import/scxml,
     compiler/import/yarn]
  compiler/analysis/check:
    [schema, compiler/include, compiler/base, compiler/language, compiler/language/system,
     compiler/language/functions, compiler/language/nodes, compiler/analysis/expression,
     compiler/import, compiler/translation]
  compiler/analysis/lint:
    [compiler/include, compiler/base, compiler/language, compiler/language/functions]
  compiler/lower:
    [schema, compiler/include, compiler/base, compiler/language, compiler/ir,
     compiler/language/functions, compiler/analysis/check]
  compiler/optimise: [schema, compiler/base, compiler/ir, compiler/lower]
  compiler/emit: [schema, compiler/include, compiler/base, compiler/ir, compiler/optimise]
  compiler/disassemble: [schema, compiler/include, compiler/base]
  compiler/native: [schema, compiler/include, compiler/base]
  compiler/driver:
    [compiler/include, compiler/base, compiler/language, compiler/language/system,
     compiler/language/functions, compiler/language/nodes, compiler/import/kit, compiler/import,
     compiler/analysis/check, compiler/analysis/lint, compiler/lower, compiler/emit,
     compiler/translation]
  compiler/ide:
    [compiler/include, compiler/base, compiler/syntax, compiler/language, compiler/language/system,
     compiler/language/functions, compiler/language/nodes, compiler/import/kit,
     compiler/analysis/expression, compiler/analysis/check, compiler/analysis/lint,
     compiler/import, compiler/import/yarn, compiler/lower, compiler/driver, compiler/translation]

  cli/simulator: [vm/include, compiler/include]
  cli/simulator/scene: [vm/include, compiler/include, cli/simulator]
  cli/simulator/scenario: [vm/include, compiler/include, cli/simulator, cli/simulator/scene]
  cli: [vm/include, compiler/include, cli/simulator, cli/simulator/scenario]
