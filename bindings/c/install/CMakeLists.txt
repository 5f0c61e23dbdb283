# Links both libraries from the Makefile's one object, and installs them with their package files.
# The Makefile runs this, and gives VERSION, OBJECT, LIBDIR and INCLUDEDIR.
cmake_minimum_required(VERSION 3.21)
project(codekem VERSION ${VERSION} LANGUAGES C)
include(CMakePackageConfigHelpers)

# CMake's package can be moved, or staged with DESTDIR, only if its folders are relative.
foreach(dir LIBDIR INCLUDEDIR)
    cmake_path(IS_PREFIX CMAKE_INSTALL_PREFIX "${${dir}}" NORMALIZE is_within)
    if(is_within)
        cmake_path(RELATIVE_PATH ${dir} BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}")
    endif()
    cmake_path(APPEND PC_${dir} "\${prefix}" "${${dir}}")
endforeach()

add_library(shared SHARED "${OBJECT}")
add_library(static STATIC "${OBJECT}")
set_target_properties(shared static PROPERTIES OUTPUT_NAME codekem LINKER_LANGUAGE C)
set_target_properties(shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
if(APPLE)
    # A program finds the library by the whole path in it, as pkg-config's flags name no other.
    cmake_path(APPEND FULL_LIBDIR "${CMAKE_INSTALL_PREFIX}" "${LIBDIR}")
    set_target_properties(shared PROPERTIES
        INSTALL_NAME_DIR "${FULL_LIBDIR}" BUILD_WITH_INSTALL_NAME_DIR ON)
    target_link_options(shared PRIVATE LINKER:-dead_strip,-unexported_symbol,_rust_eh_personality)
else()
    set(SYSTEM_LIBS -lpthread -ldl)
    target_link_options(shared PRIVATE LINKER:--as-needed,-z,defs,-z,relro,-z,now,-z,noexecstack)
endif()
target_link_libraries(shared PRIVATE ${SYSTEM_LIBS})
target_link_libraries(static INTERFACE ${SYSTEM_LIBS})

install(FILES ../include/codekem.h DESTINATION "${INCLUDEDIR}")
install(TARGETS shared static EXPORT codekem
    DESTINATION "${LIBDIR}" INCLUDES DESTINATION "${INCLUDEDIR}")

set(package "${LIBDIR}/cmake/codekem")
install(EXPORT codekem NAMESPACE codekem:: FILE codekemConfig.cmake DESTINATION "${package}")
# The major version is the soname's.
write_basic_package_version_file(codekemConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_BINARY_DIR}/codekemConfigVersion.cmake" DESTINATION "${package}")

list(JOIN SYSTEM_LIBS " " PC_SYSTEM_LIBS)
configure_file(codekem.pc.in codekem.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/codekem.pc" DESTINATION "${LIBDIR}/pkgconfig")
