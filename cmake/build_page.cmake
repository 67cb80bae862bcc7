# A script that bundles the editor's page, and writes it to OUTPUT as statements for
# cli/edit/page.cpp. It builds a copy of SOURCE in the folder WORK, with the program NPM. It skips
# whatever is up to date there, so that several builds can share that folder.
file(MAKE_DIRECTORY ${WORK})
file(LOCK ${WORK} DIRECTORY)

# Runs npm with the remaining arguments, unless it last did so for the same contents of `files`.
function(run_npm_if_changed stamp files)
  set(digests "")
  foreach(path IN LISTS files)
    file(SHA1 ${SOURCE}/${path} digest)
    string(APPEND digests "${digest} ${path}\n")
  endforeach()
  if(EXISTS ${WORK}/${stamp})
    file(READ ${WORK}/${stamp} earlier)
    if(earlier STREQUAL digests)
      return()
    endif()
  endif()
  file(REMOVE_RECURSE ${WORK}/${stamp} ${WORK}/src)
  foreach(path IN LISTS files)
    configure_file(${SOURCE}/${path} ${WORK}/${path} COPYONLY)
  endforeach()
  execute_process(COMMAND ${NPM} ${ARGN} WORKING_DIRECTORY ${WORK}
    RESULT_VARIABLE failed OUTPUT_VARIABLE log ERROR_VARIABLE log)
  if(failed)
    message(FATAL_ERROR "${log}\nnpm could not build the editor's page. To build all else without "
      "it, configure with -DGSG_BUILD_PAGE=OFF.")
  endif()
  file(WRITE ${WORK}/${stamp} "${digests}")
endfunction()

function(append_pieces member path)
  # This is a little under the longest string literal that every compiler takes.
  set(piece_size 16000)
  file(READ ${WORK}/dist/${path} text)
  string(LENGTH "${text}" size)
  file(APPEND ${OUTPUT} "bundle.${member} = join_pieces({\n")
  foreach(start RANGE 0 ${size} ${piece_size})
    string(SUBSTRING "${text}" ${start} ${piece_size} piece)
    file(APPEND ${OUTPUT} "R\"gsg_page(${piece})gsg_page\",\n")
  endforeach()
  file(APPEND ${OUTPUT} "});\n")
endfunction()

run_npm_if_changed(installed.txt ".npmrc;package.json;package-lock.json"
  ci --omit=dev --ignore-scripts --prefer-offline --no-audit --no-fund)
run_npm_if_changed(bundled.txt "${FILES}" run build)
file(WRITE ${OUTPUT} "")
append_pieces(script editor.js)
append_pieces(style editor.css)
