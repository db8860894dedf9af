file(GLOB protos CONFIGURE_DEPENDS fairsweep/v1/*.proto)
set(out "${CMAKE_CURRENT_BINARY_DIR}")
set(generated)
foreach(proto IN LISTS protos)
  get_filename_component(name "${proto}" NAME_WE)
  list(APPEND generated "${out}/fairsweep/v1/${name}.pb.cc" "${out}/fairsweep/v1/${name}.pb.h")
endforeach()
set(services ${protos})
list(FILTER services INCLUDE REGEX "_service\\.proto$")
foreach(proto IN LISTS services)
  get_filename_component(name "${proto}" NAME_WE)
  list(APPEND generated "${out}/fairsweep/v1/${name}.grpc.pb.cc"
                        "${out}/fairsweep/v1/${name}.grpc.pb.h")
endforeach()

add_custom_command(
  OUTPUT ${generated}
  COMMAND protobuf::protoc -I "${CMAKE_CURRENT_SOURCE_DIR}" "--cpp_out=${out}" ${protos}
  COMMAND protobuf::protoc -I "${CMAKE_CURRENT_SOURCE_DIR}" "--grpc_out=${out}"
          "--plugin=protoc-gen-grpc=$<TARGET_FILE:gRPC::grpc_cpp_plugin>" ${services}
  DEPENDS ${protos}
  COMMENT "Generating protobuf and gRPC code"
  VERBATIM)
add_custom_target(generated_headers DEPENDS ${generated})

add_library(fairsweep_proto_headers INTERFACE)
add_dependencies(fairsweep_proto_headers generated_headers)
target_include_directories(fairsweep_proto_headers SYSTEM INTERFACE "${out}")
target_link_libraries(fairsweep_proto_headers INTERFACE protobuf::libprotobuf gRPC::grpc++)

add_library(fairsweep_proto STATIC ${generated})
_fairsweep_configure(fairsweep_proto PCH service_pch DEPS fairsweep_proto_headers)
# protoc gives the private tables of every file the same names.
list(FILTER generated EXCLUDE REGEX "\\.grpc\\.")
set_source_files_properties(${generated} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
