"""Definitions and result blocks, held against each vendor's own SDK. Nothing is sent to a vendor."""

import json
import subprocess
from typing import Any

import anthropic.types
import botocore.session
import jsonschema
import mcp.types
import ollama
import pytest
from botocore.validate import validate_parameters
from google.genai import types as gemini
from openai.lib._pydantic import _ensure_strict_json_schema
from openai.types import chat, responses
from pydantic import TypeAdapter

from conftest import Api

NAME = "lookup_crosswalk"
good_and_bad = pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"military_code": "68W"}, "29-2043.00"),
        ({"code": "68W"}, "It takes: military_code"),
    ],
)


def definitions(vendor: str) -> list[Any]:
    tools = json.loads(
        subprocess.check_output(["dutyref", "tools", "--all", "--format", vendor])
    )
    assert len(tools) > 10
    return list(tools)


def assert_fits(shape: Any, value: Any) -> None:
    """Pydantic drops the keys that a type doesn't know, so nothing may be lost."""
    assert TypeAdapter(shape).validate_python(value) == value


def assert_strict(schema: Any) -> None:
    jsonschema.Draft202012Validator.check_schema(schema)
    copy = json.loads(json.dumps(schema))
    assert _ensure_strict_json_schema(copy, path=(), root=copy) == schema


@good_and_bad
def test_anthropic(post: Api, arguments: Any, expected: str) -> None:
    for tool in definitions("anthropic"):
        assert_fits(anthropic.types.ToolParam, tool)
        jsonschema.Draft202012Validator.check_schema(tool["input_schema"])
    call = anthropic.types.ToolUseBlock(
        type="tool_use", id="c1", name=NAME, input=arguments
    )
    result = post("/v1/tool-calls", call.model_dump())
    assert_fits(anthropic.types.ToolResultBlockParam, result)
    assert expected in result["content"]


@good_and_bad
def test_openai_chat(post: Api, arguments: Any, expected: str) -> None:
    for tool in definitions("openai"):
        assert_fits(chat.ChatCompletionFunctionToolParam, tool)
        assert_strict(tool["function"]["parameters"])
    function = {"name": NAME, "arguments": json.dumps(arguments)}
    call = chat.ChatCompletionMessageFunctionToolCall(
        id="c1", type="function", function=function
    )
    result = post("/v1/tool-calls", call.model_dump())
    assert_fits(chat.ChatCompletionToolMessageParam, result)
    assert expected in result["content"]


@good_and_bad
def test_openai_responses(post: Api, arguments: Any, expected: str) -> None:
    for tool in definitions("openai-responses"):
        assert_fits(responses.FunctionToolParam, tool)
        assert_strict(tool["parameters"])
    call = responses.ResponseFunctionToolCall(
        type="function_call", call_id="c1", name=NAME, arguments=json.dumps(arguments)
    )
    result = post("/v1/tool-calls", call.model_dump())
    assert_fits(responses.response_input_param.FunctionCallOutput, result)
    assert expected in result["output"]


@good_and_bad
def test_bedrock(post: Api, arguments: Any, expected: str) -> None:
    call = {"toolUse": {"toolUseId": "c1", "name": NAME, "input": arguments}}
    result = post("/v1/tool-calls", call)
    request = {
        "modelId": "any",
        "messages": [
            {"role": "assistant", "content": [call]},
            {"role": "user", "content": [result]},
        ],
        "toolConfig": {"tools": definitions("bedrock")},
    }
    service = botocore.session.get_session().get_service_model("bedrock-runtime")
    validate_parameters(request, service.operation_model("Converse").input_shape)
    assert expected in result["toolResult"]["content"][0]["text"]


@good_and_bad
@pytest.mark.parametrize("by_alias", [True, False])
def test_gemini(post: Api, arguments: Any, expected: str, by_alias: bool) -> None:
    gemini.Tool(function_declarations=definitions("gemini"))
    call = gemini.Part.from_function_call(name=NAME, args=arguments)
    result = gemini.Part.model_validate(
        post("/v1/tool-calls", call.model_dump(by_alias=by_alias))
    )
    assert result.function_response.name == NAME
    assert expected in json.dumps(result.function_response.response)


@good_and_bad
def test_ollama(post: Api, arguments: Any, expected: str) -> None:
    for tool in definitions("ollama"):
        kept = ollama.Tool.model_validate(tool).function.parameters.properties
        assert kept.keys() == tool["function"]["parameters"]["properties"].keys()
    call = ollama.Message.ToolCall(function={"name": NAME, "arguments": arguments})
    result = ollama.Message.model_validate(post("/v1/tool-calls", call.model_dump()))
    assert (result.role, result.tool_name) == ("tool", NAME)
    assert expected in result.content


@good_and_bad
def test_mcp(post: Api, arguments: Any, expected: str) -> None:
    for tool in definitions("mcp"):
        assert (
            mcp.types.Tool.model_validate(tool).model_dump(
                by_alias=True, exclude_unset=True
            )
            == tool
        )
    call = mcp.types.CallToolRequestParams(name=NAME, arguments=arguments)
    result = mcp.types.CallToolResult.model_validate(
        post("/v1/tool-calls", call.model_dump())
    )
    assert expected in result.content[0].text
