add_subdirectory(daemon)
add_subdirectory(trainer)
