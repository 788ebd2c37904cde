# cmake -D OUTPUT=… -P web.cmake, from the project's root: builds the web client into an empty OUTPUT.
find_program(NODE NAMES node nodejs REQUIRED)
if(NOT EXISTS node_modules/.package-lock.json OR NOT node_modules/.package-lock.json IS_NEWER_THAN package-lock.json)
  find_program(NPM npm REQUIRED)
  execute_process(COMMAND ${NPM} ci --omit=dev --no-audit --no-fund COMMAND_ERROR_IS_FATAL ANY)
endif()
file(REMOVE_RECURSE ${OUTPUT})
execute_process(COMMAND ${NODE} clients/web/build.mjs ${OUTPUT} COMMAND_ERROR_IS_FATAL ANY)
