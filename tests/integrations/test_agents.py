"""What is particular to each agent framework."""

import asyncio
import dataclasses
import json

import msgspec
import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import wrap_tool_call
from langchain.tools import ToolRuntime
from langchain_core.messages import ToolMessage
from langchain_core.tools import BaseTool, ToolException, tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.types import Command, interrupt

from tests.integrations import shop
from tests.integrations.frameworks import (
    HintsCapability,
    HintsMiddleware,
    agent_script,
    agents,
    chat_script,
    for_agents,
    function_model,
    on_langchain,
    on_openai_agents,
    on_pydantic_ai,
    pydantic_ai,
    tool_messages,
    tool_outputs,
)

TEA = ("search", {"text": "tea"})
SHELF = ("stock", {"shelf": "a"})
SHELVED = "green\nblack"
NIGHTLY = "[Hint: Stock is counted nightly.]"


def stock_doing(action):
    def stock(shelf: str):
        """List a shelf."""
        return action()

    return stock


def throw(error):
    raise error


def test_langchain_keeps_an_artifact_and_injected_arguments():
    @tool(response_format="content_and_artifact")
    def stock(shelf: str, runtime: ToolRuntime):
        """List a shelf."""
        return shop.GOODS[0], runtime.tool_call_id

    agent = create_agent(chat_script([SHELF]), [stock], middleware=[HintsMiddleware(shop.hints)])
    message = agent.invoke({"messages": [("user", "go")]})["messages"][-2]
    assert message.artifact == "c0"
    assert json.loads(message.content) == {
        "name": "tea 0",
        "inCents": 100,
        "hints": ["Stock is counted nightly."],
    }


def test_langchain_runs_a_tool_class_on_its_own_state():
    class Stock(BaseTool):
        name: str = "stock"
        description: str = "List a shelf."
        calls: int = 0

        def _run(self, shelf: str):
            self.calls += 1
            return shop.GOODS[0]

    stock = Stock()
    assert on_langchain([stock])(SHELF)[0].json["inCents"] == 100
    assert stock.calls == 1


def test_langchain_hints_the_message_inside_a_command():
    def stock(shelf: str, runtime: ToolRuntime):
        """List a shelf."""
        return Command(update={"messages": [ToolMessage("tea", tool_call_id=runtime.tool_call_id)]})

    assert on_langchain([stock])(SHELF)[0].text == f"tea\n\n{NIGHTLY}"


def test_langchain_keeps_an_empty_list_as_data():
    def search(text: str):
        """Find goods."""
        return []

    assert on_langchain([search])(TEA)[0].json == {"data": [], "hints": ["Try fewer words."]}


def test_langchain_shows_a_tool_exception():
    [seen] = on_langchain([stock_doing(lambda: throw(ToolException("locked")))])(SHELF)
    assert seen.failed
    assert seen.json["hints"] == ["It said: locked"]


def test_langchain_never_catches_an_interrupt():
    model = chat_script([SHELF])
    middleware = [HintsMiddleware(shop.hints, catch=Exception)]
    tools = [stock_doing(lambda: interrupt("which?"))]
    agent = create_agent(model, tools, middleware=middleware, checkpointer=InMemorySaver())
    config = {"configurable": {"thread_id": "t"}}
    assert agent.invoke({"messages": [("user", "go")]}, config)["__interrupt__"]
    agent.invoke(Command(resume="tea"), config)
    assert tool_messages(model)[0].text == f"tea\n\n{NIGHTLY}"


def test_a_langchain_thread_is_one_conversation():
    middleware, saver = [HintsMiddleware(shop.hints)], InMemorySaver()

    def told(thread):
        model = chat_script([TEA])
        agent = create_agent(model, [shop.search], middleware=middleware, checkpointer=saver)
        agent.invoke({"messages": [("user", "go")]}, {"configurable": {"thread_id": thread}})
        return "Prices" in tool_messages(model)[-1].text

    assert [told(thread) for thread in "aba"] == [True, True, False]


@pytest.mark.parametrize("error", [pydantic_ai.ModelRetry, pydantic_ai.ToolFailed])
def test_pydantic_ai_hints_its_own_errors_once(error):
    [seen] = on_pydantic_ai([stock_doing(lambda: throw(error("locked")))], catch=Exception)(SHELF)
    assert seen == ("locked\n\n[Hint: It said: locked]", True)


def pydantic_run(action, calls=(SHELF,), **settings):
    capability, received = HintsCapability(shop.hints, catch=Exception), []
    agent = pydantic_ai.Agent(tools=[stock_doing(action)], capabilities=[capability], **settings)
    return asyncio.run(agent.run("go", model=function_model(calls, received))), received


def test_pydantic_ai_keeps_files_and_metadata():
    image = pydantic_ai.BinaryContent(b"\x89PNG", media_type="image/png")
    _, [part] = pydantic_run(lambda: pydantic_ai.ToolReturn(image, metadata="kept"))
    assert (part.content, part.metadata) == ([image, NIGHTLY], "kept")


def test_pydantic_ai_keeps_the_content_beside_a_text():
    class Nested(list):
        """Stands for a sequence that means more than its items."""

    _, parts = pydantic_run(lambda: pydantic_ai.ToolReturn("[1]", content="A note."))
    about = f"On the result of {parts[0].tool_name} ({parts[0].tool_call_id}):"
    assert [part.content for part in parts] == ["[1]", ["A note.", f"{about}\n{NIGHTLY}"]]
    _, parts = pydantic_run(lambda: pydantic_ai.ToolReturn("[1]", content=Nested(["A note."])))
    assert [part.content for part in parts] == [f"[1]\n\n{NIGHTLY}", ["A note."]]


def test_pydantic_ai_never_catches_a_request_for_approval():
    output = [str, pydantic_ai.DeferredToolRequests]
    result, _ = pydantic_run(lambda: throw(pydantic_ai.ApprovalRequired()), output_type=output)
    assert [call.tool_name for call in result.output.approvals] == ["stock"]


def test_a_pydantic_ai_history_is_one_conversation():
    agent = pydantic_ai.Agent(tools=[shop.stock], capabilities=[HintsCapability(shop.hints)])
    history, received = None, []
    for _ in range(2):
        model = function_model([("stock", {"shelf": "text"})], received)
        history = asyncio.run(agent.run("go", model=model, message_history=history)).all_messages()
    assert [part.content for part in received] == [f"{SHELVED}\n\n{NIGHTLY}", "go", SHELVED]


@pytest.mark.parametrize("on", [on_pydantic_ai, on_openai_agents])
def test_arguments_that_are_not_json_have_no_names_to_mend(on):
    [seen] = on()(("search", '{"text": "te'))
    assert "Check the call." in seen.text
    assert "argument text" not in seen.text


def run_agent(tools, calls, config=None, **settings):
    model = agent_script(calls)
    agent = agents.Agent("shop", model=model, tools=tools, **settings)
    config = for_agents.install(agent, shop.hints, run_config=config)
    return asyncio.run(agents.Runner.run(agent, "go", run_config=config)), model


def test_openai_agents_keeps_the_authors_hooks_and_error_formatter():
    events = []

    class Hooks(agents.AgentHooks):
        async def on_tool_start(self, context, agent, tool):
            events.append(tool.name)

        async def on_llm_end(self, context, agent, response):
            events.append("model")

    config = agents.RunConfig(tracing_disabled=True, tool_error_formatter=lambda args: args.kind)
    calls = [("stock", {"shelf": "slow"}), ("stok", {"shelf": "a"})]
    _, model = run_agent([agents.function_tool(shop.stock)], calls, config, hooks=Hooks())
    assert events == ["model", "stock", "model", "model"]
    assert tool_outputs(model) == [
        "tool_exception\n\n[Hint: The stockroom is slow.]\n[Hint: It said: tool_exception]",
        "tool_not_found\n\n"
        '[Hint: There is no tool stok. The closest is stock. → stock({"shelf":"a"})]',
    ]


def test_openai_agents_asks_for_approval_as_it_would_without_hints():
    asked = []

    async def needs_approval(context, args, call_id):
        asked.append(args)
        return True

    search = agents.function_tool(shop.search, needs_approval=needs_approval)
    call = ("search", {"text": "tea", "order": "name", "offset": 0, "token": ""})
    model = agent_script([call])
    agent = agents.Agent("shop", model=model, tools=[search])
    config = for_agents.install(agent, shop.hints)
    paused = asyncio.run(agents.Runner.run(agent, "go", run_config=config))
    assert asked == [call[1]]
    state = paused.to_state()
    state.approve(*paused.interruptions)
    asyncio.run(agents.Runner.run(agent, state, run_config=config))
    assert json.loads(*tool_outputs(model))["hints"] == ["Prices are in cents."]


def test_openai_agents_names_no_disabled_tool_and_leaves_shared_tools_alone():
    search = agents.function_tool(shop.search)
    invoker = search.on_invoke_tool
    _, model = run_agent([search, agents.function_tool(shop.discard, is_enabled=False)], [TEA])
    assert json.loads(*tool_outputs(model))["hints"] == ["Prices are in cents."]
    assert search.on_invoke_tool is invoker


def test_openai_agents_keeps_an_image_from_a_hand_made_tool():
    async def invoke(context, arguments):
        return agents.ToolOutputImage(image_url="data:image/png;base64,AAAA")

    schema = {"type": "object", "properties": {"shelf": {"type": "string"}}}
    _, model = run_agent([agents.FunctionTool("stock", "List a shelf.", schema, invoke)], [SHELF])
    assert tool_outputs(model) == [
        [
            {"type": "input_image", "image_url": "data:image/png;base64,AAAA"},
            {"type": "input_text", "text": f"\n\n{NIGHTLY}"},
        ]
    ]


def test_langchain_keeps_a_command_that_holds_a_struct():
    def command():
        answer = ToolMessage("ok", tool_call_id="c0", artifact=shop.GOODS[0])
        return Command(update={"messages": [answer], "good": shop.GOODS[0]})

    [seen] = on_langchain([stock_doing(command)])(SHELF)
    assert seen.text == f"ok\n\n{NIGHTLY}"


def test_langchain_leaves_the_message_that_a_cache_keeps_as_it_was():
    kept = []

    @wrap_tool_call
    def cache(request, handler):
        kept.append(handler(request))
        return kept[0]

    model = chat_script([("stock", {"shelf": "tea"})])
    agent = create_agent(model, [shop.stock], middleware=[HintsMiddleware(shop.hints), cache])
    agent.invoke({"messages": [("user", "go")]})
    assert "counted nightly" in tool_messages(model)[0].text
    assert "counted nightly" not in kept[0].content


@dataclasses.dataclass
class Account:
    good: shop.Good

    def __str__(self):
        return f"Account for {self.good.name}"


class Login(msgspec.Struct):
    password: str

    def __repr__(self):
        return "Login(…)"


@pytest.mark.parametrize("on", [on_langchain, on_openai_agents])
@pytest.mark.parametrize("value", [Account(shop.GOODS[0]), Login("pw"), [Login("pw")]], ids=str)
def test_a_value_that_words_itself_is_shown_in_its_own_words(on, value):
    def other():
        """Give it."""
        return value

    assert on([other])(("other", {}))[0].text == str(value)


def test_pydantic_ai_names_no_argument_of_a_call_that_is_not_json():
    [seen] = on_pydantic_ai()(("search", "{bad"))
    assert "There is no argument" not in seen.text
