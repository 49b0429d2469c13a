"""Puts the gate around a LangChain model, streaming: `python langchain_chain.py "your question"`."""

import sys
from collections.abc import Iterator

from gatewright import Firewall
from langchain_core.language_models import ParrotFakeChatModel
from langchain_core.messages import BaseMessage
from langchain_core.output_parsers import StrOutputParser
from langchain_core.prompts import ChatPromptTemplate

prompt = ChatPromptTemplate([("system", "You help a shop's customers."), ("human", "{question}")])
# This model repeats what it is told. Put yours here.
chain = ParrotFakeChatModel() | StrOutputParser()


@Firewall().guard
def answer(messages: list[BaseMessage]) -> Iterator[str]:
    print(f"The model reads: {messages[-1].content}")
    yield from chain.stream(messages)


if __name__ == "__main__":
    stream = answer(prompt.format_messages(question=sys.argv[1]))
    print(f"The user reads: {''.join(stream)}")
    print(f"The record says: {stream.record.final_action}")
