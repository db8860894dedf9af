# A machine with pip's PyTorch has zlib's library, but perhaps not its header.
find_path(ZLIB_HEADERS zlib.h HINTS ${JSON_INCLUDE} REQUIRED)
find_library(ZLIB_SHARED NAMES z libz.so.1 REQUIRED)
fairsweep_library(trainer_checkpoints DEPS trainer_data trainer_protocol trainer_system ${ZLIB_SHARED})
target_include_directories(trainer_checkpoints SYSTEM PRIVATE "${ZLIB_HEADERS}")
