"""Guards an agent of the OpenAI Agents SDK: `python openai_agents.py "your question"`."""

import asyncio
import sys
from typing import Any

import agents
from gatewright import AssistantMessage, Firewall, ScanDecision, ScanResult, ToolMessage

firewall = Firewall()


def tripwire(result: ScanResult) -> agents.GuardrailFunctionOutput:
    return agents.GuardrailFunctionOutput(result.reason, tripwire_triggered=result.decision != ScanDecision.ALLOW)


@agents.input_guardrail(run_in_parallel=False)
async def check_input(_context: Any, _agent: Any, items: Any) -> agents.GuardrailFunctionOutput:
    return tripwire(await firewall.scan_async(items if isinstance(items, str) else items[-1]))


@agents.output_guardrail
async def check_output(_context: Any, _agent: Any, output: str) -> agents.GuardrailFunctionOutput:
    return tripwire(await firewall.scan_async(AssistantMessage(output)))


@agents.function_tool
def read_note(text: str) -> str:
    """Stands in for a tool that returns what strangers wrote."""
    return firewall.scan(ToolMessage(text)).text


async def main(question: str) -> None:
    agents.set_default_openai_api("chat_completions")
    agent = agents.Agent("Helper", tools=[read_note], input_guardrails=[check_input], output_guardrails=[check_output])
    try:
        print((await agents.Runner.run(agent, question)).final_output)
    except (agents.InputGuardrailTripwireTriggered, agents.OutputGuardrailTripwireTriggered) as stop:
        print(f"Stopped: {stop.guardrail_result.output.output_info}")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
