# The library. In a project of your own: add_subdirectory(firmware), and link codekem::firmware.
cmake_minimum_required(VERSION 3.21)
project(codekem_firmware C)

option(CKEM_NO_DATA_CACHE "No cache covers the RAM, so secret addresses are safe" OFF)
option(CKEM_SMALL "QC-MDPC in the papers' memory, in variable time" OFF)
option(CKEM_PLAIN_C "No assembly kernels" OFF)

# Each file knows which processors and options it is for, and is empty for the others.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.c)
file(GLOB_RECURSE assembly CONFIGURE_DEPENDS src/*.S)
# The assembly gets the flags of C, so that both see the same processor.
set_source_files_properties(${assembly} PROPERTIES
    LANGUAGE C COMPILE_OPTIONS "-xassembler-with-cpp;-Wno-pedantic")
add_library(codekem_firmware STATIC ${sources} ${assembly})
add_library(codekem::firmware ALIAS codekem_firmware)
target_include_directories(codekem_firmware PUBLIC include)
target_compile_features(codekem_firmware PUBLIC c_std_99)
foreach(option CKEM_NO_DATA_CACHE CKEM_SMALL CKEM_PLAIN_C)
    if(${option})
        target_compile_definitions(codekem_firmware PUBLIC ${option})
    endif()
endforeach()

if(PROJECT_IS_TOP_LEVEL)
    target_compile_options(codekem_firmware PUBLIC
        -std=c99 -O2 -Wall -Wextra -Wpedantic -Werror -ffunction-sections -fdata-sections)
    set_target_properties(codekem_firmware PROPERTIES C_EXTENSIONS OFF)
    add_subdirectory(demo EXCLUDE_FROM_ALL)
endif()
