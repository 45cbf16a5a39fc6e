# What is installed, and the targets that fill dist/: `dist` with the program under its full name, and
# `dist_packages` with the packages.
include(GNUInstallDirs)

set(dist ${PROJECT_SOURCE_DIR}/dist)
if(TOOLKIT_VERSION)
  set(toolkit CUDA${TOOLKIT_VERSION})
else()
  set(toolkit CPU)
endif()
string(REGEX REPLACE "^(x86_64|AMD64)$" x64 processor ${CMAKE_SYSTEM_PROCESSOR})
set(full_name culehmer-${PROJECT_VERSION}-${toolkit}-${CMAKE_SYSTEM_NAME}-${processor})

# The licences of the libraries inside the program go wherever it goes.
set(licences ${PROJECT_BINARY_DIR}/licences)
file(COPY packaging/licences/ DESTINATION ${licences})
if(MINGW AND CMAKE_CROSSCOMPILING)
  configure_file(/usr/share/doc/mingw-w64-common/copyright ${licences}/mingw-w64.txt COPYONLY)
endif()

add_custom_target(dist
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${licences} ${dist}/licences
  COMMAND ${CMAKE_COMMAND} -E copy LICENSE packaging/THIRD-PARTY.md ${dist}
  COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:culehmer> ${dist}/${full_name}${CMAKE_EXECUTABLE_SUFFIX}
  WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMENT "Writing dist/${full_name}${CMAKE_EXECUTABLE_SUFFIX}"
  VERBATIM)
add_dependencies(dist culehmer)

if(WIN32)
  set(program_folder .)
  set(document_folder .)
  set(archive_generator ZIP)
else()
  set(program_folder ${CMAKE_INSTALL_BINDIR})
  set(document_folder ${CMAKE_INSTALL_DATAROOTDIR}/doc/culehmer)
  install(FILES packaging/culehmer.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES packaging/culehmer.sbatch packaging/culehmer.service DESTINATION ${document_folder}/packaging)
  set(archive_generator TGZ)
  find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
  if(DPKG_SHLIBDEPS AND NOT CMAKE_CROSSCOMPILING)
    set(system_generator DEB)
  endif()
endif()

install(TARGETS culehmer DESTINATION ${program_folder})
install(FILES README.md LICENSE packaging/THIRD-PARTY.md culehmer.ini.example worktodo.txt.example
  DESTINATION ${document_folder})
install(DIRECTORY docs ${licences} DESTINATION ${document_folder})

set(CPACK_GENERATOR ${archive_generator} ${system_generator})
set(CPACK_PACKAGE_NAME culehmer)
set(CPACK_PACKAGE_FILE_NAME ${full_name})
set(CPACK_PACKAGE_CONTACT "The cuLehmer project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "tests Mersenne numbers for primality on NVIDIA GPUs")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "It loads NVIDIA's driver, NVRTC and cuFFT at run time; install those apart.")
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_STRIP_FILES ON)
include(CPack)

set(cpack ${CMAKE_CPACK_COMMAND} --config ${PROJECT_BINARY_DIR}/CPackConfig.cmake -B ${dist})
if(TOOLKIT_VERSION)
  # One more archive, with which a machine needs only the driver.
  set(nvrtc ${PROJECT_BINARY_DIR}/nvrtc/${TOOLKIT_VERSION})
  string(JOIN $<SEMICOLON> nvrtc_folders
    ${nvrtc}/libraries ${program_folder} ${nvrtc}/licences ${document_folder}/licences)
  string(REPLACE ${toolkit} ${toolkit}-with-NVRTC name_with_nvrtc ${full_name})
  set(pack_with_nvrtc
    COMMAND ${PROJECT_SOURCE_DIR}/packaging/fetch-nvrtc ${TOOLKIT_VERSION} ${CMAKE_SYSTEM_NAME} ${nvrtc}
    COMMAND ${cpack} -G ${archive_generator} -D CPACK_PACKAGE_FILE_NAME=${name_with_nvrtc}
            -D CPACK_INSTALLED_DIRECTORIES=${nvrtc_folders})
endif()
add_custom_target(dist_packages
  COMMAND ${cpack}
  ${pack_with_nvrtc}
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${dist}/_CPack_Packages
  USES_TERMINAL
  VERBATIM)
add_dependencies(dist_packages culehmer)
