from .firewall import Firewall, LlamaFirewall, scan_trace, scan_traces
from .gate import AsyncStream, Reply, Stream
from .guardrails import (
    CybersecurityGuard,
    Guardrails,
    GuardResult,
    GuardVerdict,
    HallucinationGuard,
    IllegalGuard,
    PrivacyGuard,
    PromptInjectionGuard,
    TopicalGuard,
    ToxicityGuard,
)
from .messages import AssistantMessage, MemoryMessage, Message, Role, SystemMessage, ToolMessage, Trace, UserMessage
from .redteam import red_team
from .results import Action, Finding, Record, ScanDecision, ScanResult, ScanStatus
from .scanners import Scanner, ScannerType, UseCase, register_llamafirewall_scanner, register_scanner

__version__: str
__all__ = [
    "Action",
    "AssistantMessage",
    "AsyncStream",
    "CybersecurityGuard",
    "Finding",
    "Firewall",
    "GuardResult",
    "GuardVerdict",
    "Guardrails",
    "HallucinationGuard",
    "IllegalGuard",
    "LlamaFirewall",
    "MemoryMessage",
    "Message",
    "PrivacyGuard",
    "PromptInjectionGuard",
    "Record",
    "Reply",
    "Role",
    "ScanDecision",
    "ScanResult",
    "ScanStatus",
    "Scanner",
    "ScannerType",
    "Stream",
    "SystemMessage",
    "ToolMessage",
    "TopicalGuard",
    "ToxicityGuard",
    "Trace",
    "UseCase",
    "UserMessage",
    "red_team",
    "register_llamafirewall_scanner",
    "register_scanner",
    "scan_trace",
    "scan_traces",
]
