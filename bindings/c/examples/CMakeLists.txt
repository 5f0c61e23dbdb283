# The examples, against an installed library: cmake -B build -DCMAKE_PREFIX_PATH=PREFIX
cmake_minimum_required(VERSION 3.21)
project(codekem_examples C)
find_package(codekem 0.1 REQUIRED)

add_executable(seal seal.c)
target_link_libraries(seal PRIVATE codekem::shared)

add_executable(kem kem.c)
target_link_libraries(kem PRIVATE codekem::static)
