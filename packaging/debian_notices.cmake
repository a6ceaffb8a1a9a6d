# Run by CPack. Adds the notices of the libraries whose headers are compiled into the program, as
# Debian gives them for the versions that were used. A missing one stops the packaging.
set(folder ${CPACK_TEMPORARY_DIRECTORY}/usr/share/doc/bochner/licences)
file(MAKE_DIRECTORY ${folder})
# libboost-dev only depends on the package that holds the headers.
execute_process(COMMAND dpkg-query -W -f "\${Depends}" libboost-dev
  OUTPUT_VARIABLE boost COMMAND_ERROR_IS_FATAL ANY)
set(names Boost Eigen fast_float Highway LBFGS++ nanoflann protozero)
set(packages ${boost} libeigen3-dev libfast-float-dev libhwy-dev liblbfgspp-dev libnanoflann-dev
  libprotozero-dev)
foreach(name package IN ZIP_LISTS names packages)
  file(COPY_FILE /usr/share/doc/${package}/copyright ${folder}/${name})
endforeach()
