# cmake -D FOLDER=… -D FUNCTION=… -D OUTPUT=… -P embed.cmake
# Writes a C++ file in which FUNCTION gives every file under FOLDER.
file(GLOB_RECURSE names RELATIVE ${FOLDER} ${FOLDER}/*)
set(rows "")
foreach(name IN LISTS names)
  file(READ ${FOLDER}/${name} hex HEX)
  file(SIZE ${FOLDER}/${name} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND rows "      {\"${name}\", {\"${escaped}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"server/cli/embedded.hpp\"

std::span<const bivouac::EmbeddedFile> bivouac::${FUNCTION}() {
  static constexpr EmbeddedFile files[] = {
${rows}  };
  return files;
}
")
