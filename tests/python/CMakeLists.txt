# pytest runs in the environment of environment.yml, which `./dev test` installs and names.
add_test(NAME PythonClient
         COMMAND sh -c [[
           test -z "$FAIRSWEEP_PYTHON_CLIENT" && echo "needs what ./dev test installs" && exit 77
           exec "$FAIRSWEEP_PYTHON_CLIENT/bin/python" -I -B -m pytest "$@"
         ]] pytest "${CMAKE_CURRENT_SOURCE_DIR}" "--programs=$<TARGET_FILE_DIR:fairsweep>")
set_tests_properties(PythonClient PROPERTIES LABELS tests/python TIMEOUT 900 SKIP_RETURN_CODE 77)
