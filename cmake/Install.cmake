# What `cmake --install` copies. The programs' libraries are not part of it: scripts/install.sh and
# the conda recipe each provide them.

install(TARGETS fairsweep fairsweep-server fairsweep-worker DESTINATION bin COMPONENT service)
install(TARGETS fairsweep-trainer DESTINATION bin COMPONENT trainer)

function(_fairsweep_install_completion shell folder name)
  set(script "${CMAKE_BINARY_DIR}/completions/${name}")
  install(CODE "
    file(MAKE_DIRECTORY [[${CMAKE_BINARY_DIR}/completions]])
    execute_process(COMMAND [[$<TARGET_FILE:fairsweep>]] completion ${shell}
                    OUTPUT_FILE [[${script}]] COMMAND_ERROR_IS_FATAL ANY)"
    COMPONENT service)
  install(FILES "${script}" DESTINATION ${folder} COMPONENT service)
endfunction()
_fairsweep_install_completion(bash share/bash-completion/completions fairsweep)
_fairsweep_install_completion(zsh share/zsh/site-functions _fairsweep)
_fairsweep_install_completion(fish share/fish/vendor_completions.d fairsweep.fish)

# Not share/fairsweep: under ~/.local that is the local stack's home.
set(documents share/doc/fairsweep)
install(FILES LICENSE DESTINATION ${documents} COMPONENT service)
# These work without a checkout. Files are chosen by kind, so that no token or key that was made
# beside them is installed for all to read.
install(DIRECTORY deploy/grafana deploy/kubernetes deploy/prometheus deploy/slurm deploy/systemd
  DESTINATION ${documents}/deploy COMPONENT service OPTIONAL USE_SOURCE_PERMISSIONS
  FILES_MATCHING REGEX "\\.(json|service|sh|sql|ya?ml)$" PATTERN __pycache__ EXCLUDE)
install(DIRECTORY examples/ablation examples/own-program examples/quickstart
  DESTINATION ${documents}/examples COMPONENT service OPTIONAL PATTERN __pycache__ EXCLUDE)
