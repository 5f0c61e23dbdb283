/* An STM32F405 or STM32F417 with 1 MB of flash. All the SRAM above static data is the stack. */
MEMORY {
    flash (rx) : ORIGIN = 0x08000000, LENGTH = 1M
    sram (rw) : ORIGIN = 0x20000000, LENGTH = 128K
}

ENTRY(reset)

SECTIONS {
    .text : { KEEP(*(.vectors)) *(.text*) *(.rodata*) } > flash
    .ARM.exidx : { *(.ARM.exidx*) } > flash
    .data : ALIGN(4) { data_start = .; *(.data*) . = ALIGN(4); data_end = .; } > sram AT > flash
    .bss : ALIGN(4) { *(.bss*) *(COMMON) . = ALIGN(4); bss_end = .; } > sram
    data_image = LOADADDR(.data);
    stack_top = ORIGIN(sram) + LENGTH(sram);
}
