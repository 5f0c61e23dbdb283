# avr-gcc, for the chip that -DCKEM_MCU names.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR avr)
set(CMAKE_C_COMPILER avr-gcc)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CKEM_MCU atxmega256a3 CACHE STRING "The chip, as -mmcu names it")
set(CMAKE_C_FLAGS_INIT "-mmcu=${CKEM_MCU}")
