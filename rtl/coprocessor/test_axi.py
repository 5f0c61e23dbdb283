# SPDX-License-Identifier: MIT OR Apache-2.0
"""The coprocessor on its buses, through the Verilog-2001 wrapper. rtl/check runs these."""

import os

import cocotb
from axi_bench import MAP, Bench, bit
from cocotb.triggers import RisingEdge

# The locator's roots are the error, and FAR has too many errors. PRODUCT is its square plus g.
G, SUPPORT, ERROR, FAR, LOCATOR, PRODUCT = (
    bytes.fromhex(os.environ[f"CKEM_{name}"])
    for name in ("G", "SUPPORT", "ERROR", "FAR", "LOCATOR", "PRODUCT")
)
HAS_G, HAS_BOTH = 1, 3

test = cocotb.test(timeout_time=5, timeout_unit="ms")


def command(operation, **fields):
    return MAP[operation] + sum(value << MAP[f"Field{name}"] for name, value in fields.items())


async def set_code(bench):
    await bench.run("Load", G)
    assert await bench.run("SetG") == HAS_G
    assert await bench.run("SetSupport", SUPPORT) == HAS_BOTH


@test
@cocotb.parametrize(stalls=[0, 0.5])
async def each_output_is_one_packet_of_the_hosts_bytes(dut, stalls):
    bench = await Bench.start(dut)
    bench.stalls = stalls
    assert (await bench.read("RegName")).to_bytes(4, "big") == b"CKPC"
    await set_code(bench)
    await bench.run("Decode", ERROR, ERROR)
    await bench.run("Decode", FAR, bytes(len(FAR)), error="Undecodable")
    await bench.run(command("Load", Result=7), LOCATOR)
    await bench.run(command("Locate", Op1=7), output=ERROR)
    await bench.run(command("ProductAdd", Op1=7, Op2=7, Op3=0, Result=5))
    assert await bench.read("RegLength") == len(PRODUCT) // 2
    await bench.run(command("Read", Op1=5), output=PRODUCT)


@test
async def bad_input_sets_an_error_and_changes_nothing(dut):
    bench = await Bench.start(dut)
    await set_code(bench)
    for code in 7, 9, 12, 13, 1 << 26 | MAP["Wipe"]:
        await bench.run(code, error="UnknownCommand")
    for operation, data in ("Load", LOCATOR), ("Decode", ERROR):
        for packet in data[:1], data[:-1]:
            await bench.run(operation, packet, error="ShortInput")
        for packet in data + b"1", data * 20:
            await bench.run(operation, packet, error="LongInput")
    await bench.run(command("Read", Terms=len(G) // 2), output=G)
    await bench.run("Decode", ERROR, ERROR)
    assert await bench.run("SetSupport", SUPPORT[:-2], error="ShortInput") == HAS_G


@test
async def a_packet_waits_for_its_command_and_a_second_command_is_refused(dut):
    bench = await Bench.start(dut)
    await set_code(bench)
    await bench.input.send(ERROR)
    await bench.run("Product")
    bench.held = {bench.output}
    await bench.issue("Decode")
    await bench.issue("Locate")
    assert await bench.read("RegStatus") & bit("StatusRefused")
    await bench.write("RegStatus", bit("StatusRefused"))
    bench.held = set()
    await bench.finish()
    assert bench.packets() == [ERROR]


@test
async def the_wipe_ends_a_command_whose_streams_have_stopped(dut):
    bench = await Bench.start(dut)
    await bench.issue("SetSupport")
    assert await bench.run("Wipe") == 0
    await set_code(bench)
    bench.held = {bench.output}
    await bench.issue("Decode", ERROR)
    await RisingEdge(dut.m_axis_tvalid)
    await bench.wait(10)
    assert await bench.run("Wipe") << MAP["StatusFlags"] == bit("FlagOutput")
    bench.held = set()
    assert bytes(await bench.output.recv()) == ERROR[:2] + b"\0"
    await bench.run("Decode", ERROR, error="NoG")
