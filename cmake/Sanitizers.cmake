# Builds everything with ASan and UBSan, for Clang. `./dev sanitize` and `./dev fuzz` turn it on.

# NDEBUG changes the layout of classes in the prebuilt libraries' headers, so it stays.
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -DNDEBUG -gline-tables-only -fno-omit-frame-pointer")
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_compile_options(
  -fsanitize=address,undefined -fno-sanitize-recover=all
  # GCC built the libraries, and later versions of Clang name some of their templates differently.
  -fclang-abi-compat=17
  "SHELL:-include \"${CMAKE_CURRENT_LIST_DIR}/uninstrumented_libraries.h\"")
add_link_options(-fsanitize=address,undefined)
link_libraries(absl::config)
