# Defines the target `torch` from the PyTorch that FAIRSWEEP_PYTHON imports, and sets
# FAIRSWEEP_TORCH_CUDA to what CUDA code links besides, if that can be compiled.
#
# A wheel's own CMake files want nvcc, and link the runtime of that toolkit beside the wheel's, even
# if they are of different releases. The trainer has no CUDA source, so the wheel's parts will do.
execute_process(
  COMMAND "${FAIRSWEEP_PYTHON}" -W ignore -c
    "import torch; print(torch.__path__[0], torch.__version__, torch.version.cuda or 0, sep=';')"
  OUTPUT_VARIABLE about OUTPUT_STRIP_TRAILING_WHITESPACE RESULT_VARIABLE failed)
if(failed)
  message(FATAL_ERROR "${FAIRSWEEP_PYTHON} cannot import torch")
endif()
list(POP_FRONT about torch_folder torch_version cuda_version)
if(torch_version VERSION_LESS 2.10)
  message(FATAL_ERROR "The trainer needs PyTorch 2.10 or later, and this is ${torch_version}")
endif()

# conda keeps the headers and libraries in the environment, and pip in the package.
set(torch_roots "${torch_folder}" "${torch_folder}/../../../..")
find_path(TORCH_INCLUDE ATen/ATen.h PATHS ${torch_roots} PATH_SUFFIXES include NO_DEFAULT_PATH REQUIRED)
find_path(TORCH_LIB libtorch_cpu.so PATHS ${torch_roots} PATH_SUFFIXES lib NO_DEFAULT_PATH REQUIRED)

add_library(torch INTERFACE IMPORTED GLOBAL)
target_include_directories(torch INTERFACE "${TORCH_INCLUDE}" "${TORCH_INCLUDE}/torch/csrc/api/include")
target_link_libraries(torch INTERFACE "${TORCH_LIB}/libtorch_cpu.so" "${TORCH_LIB}/libc10.so" Threads::Threads)
if(NOT cuda_version)
  return()
endif()
# It registers its kernels on being loaded, so it is needed even where no symbol of it is.
target_link_libraries(torch INTERFACE
  "-Wl,--push-state,--no-as-needed,\"${TORCH_LIB}/libtorch_cuda.so\",--pop-state")

string(REGEX MATCH "^[0-9]+" cuda_major "${cuda_version}")
get_filename_component(packages "${torch_folder}" DIRECTORY)
# NVRTC opens this by name, where `import torch` has loaded it already. cuDNN's attention needs NVRTC.
file(GLOB nvrtc_builtins "${packages}/nvidia/*/lib/libnvrtc-builtins.so.${cuda_major}*")
foreach(library IN LISTS nvrtc_builtins)
  target_link_libraries(torch INTERFACE -Wl,--push-state,--no-as-needed "${library}" -Wl,--pop-state)
endforeach()
# Triton carries the headers that NVIDIA's runtime wheel leaves out.
set(cuda_roots "${packages}/nvidia/cuda_runtime" "${packages}/nvidia/cu${cuda_major}"
    "${packages}/triton/backends/nvidia" $ENV{CUDA_HOME} /usr/local/cuda)
find_path(CUDA_RUNTIME_INCLUDE cuda_runtime_api.h HINTS ${cuda_roots} PATH_SUFFIXES include)
find_path(CUDA_CRT_INCLUDE crt/host_config.h HINTS ${cuda_roots} PATH_SUFFIXES include)
find_library(CUDA_RUNTIME_LIBRARY libcudart.so.${cuda_major}
             HINTS ${cuda_roots} "${TORCH_LIB}" PATH_SUFFIXES lib lib64)
if(NOT (CUDA_RUNTIME_INCLUDE AND CUDA_CRT_INCLUDE AND CUDA_RUNTIME_LIBRARY))
  message(WARNING "CUDA ${cuda_major}'s headers or runtime were not found, so a GPU will train "
                  "without graphs. Set CUDA_HOME to a toolkit.")
  return()
endif()
add_library(torch_cuda_runtime INTERFACE IMPORTED GLOBAL)
target_include_directories(torch_cuda_runtime INTERFACE "${CUDA_RUNTIME_INCLUDE}" "${CUDA_CRT_INCLUDE}")
target_link_libraries(torch_cuda_runtime INTERFACE "${TORCH_LIB}/libc10_cuda.so" "${CUDA_RUNTIME_LIBRARY}")
set(FAIRSWEEP_TORCH_CUDA torch_cuda_runtime)
