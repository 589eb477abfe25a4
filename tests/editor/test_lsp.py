"""Drives `plyscript lsp` with pytest-lsp's client, which also checks each answer against the protocol."""

import asyncio
import os

import pytest
import pytest_lsp
from lsprotocol import types
from pygls.exceptions import JsonRpcException

URI = "file:///a.game"
FILE = types.TextDocumentIdentifier(uri=URI)
PLYSCRIPT = os.environ.get("PLYSCRIPT", "target/debug/plyscript")

pytestmark = pytest.mark.asyncio


@pytest_lsp.fixture(
    config=pytest_lsp.ClientServerConfig(server_command=[PLYSCRIPT, "lsp"])
)
async def client(lsp_client: pytest_lsp.LanguageClient):
    capabilities = pytest_lsp.client_capabilities("visual-studio-code")
    await lsp_client.initialize_session(
        types.InitializeParams(capabilities=capabilities)
    )
    yield
    await lsp_client.shutdown_session()


async def faults(client, wanted=lambda found: True):
    """The next diagnostics that are as wanted."""
    while True:
        await asyncio.wait_for(
            client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS), 60
        )
        if wanted(client.diagnostics[URI]):
            return client.diagnostics[URI]


async def show(client, text):
    item = types.TextDocumentItem(
        uri=URI, language_id="plyscript", version=1, text=text
    )
    client.text_document_did_open(types.DidOpenTextDocumentParams(text_document=item))
    return await faults(client)


async def point_at_bar(client, text):
    await show(client, text.replace("|", ""))
    lines = text.split("|")[0].split("\n")
    return types.Position(line=len(lines) - 1, character=len(lines[-1]))


def type_at(client, line, start, end, text):
    place = types.Range(types.Position(line, start), types.Position(line, end))
    change = types.TextDocumentContentChangePartial(range=place, text=text)
    version = types.VersionedTextDocumentIdentifier(uri=URI, version=2)
    client.text_document_did_change(
        types.DidChangeTextDocumentParams(version, [change])
    )


def edited(text, edits):
    lines = text.split("\n")

    def offset(point):
        return sum(len(line) + 1 for line in lines[: point.line]) + point.character

    for edit in sorted(edits, key=lambda edit: -offset(edit.range.start)):
        text = (
            text[: offset(edit.range.start)]
            + edit.new_text
            + text[offset(edit.range.end) :]
        )
    return text


async def test_a_fault_has_its_range_in_utf16_and_its_cause(client):
    [fault] = await show(client, 'game reversi\r\nf5\rgame tictactoe "😀"; b2 a1 b2')
    assert (fault.code, str(fault.range)) == ("occupied", "2:27-2:29")
    assert str(fault.related_information[0].location.range) == "2:21-2:23"
    type_at(client, 2, 27, 29, "c3")
    assert not await faults(client)


async def test_search_never_holds_up_a_fault_and_an_edit_cancels_it(client):
    slow = "game reversi" + "; expect value 0" * 100
    assert [
        fault.code for fault in await show(client, f"{slow}\ngame reversi; a1")
    ] == ["no-flips"]
    type_at(client, 0, 0, len(slow), "game tictactoe; expect value win")
    found = await faults(client, lambda found: len(found) == 2)
    assert [fault.code for fault in found] == ["expect-failed", "no-flips"]


async def test_undecided_is_a_warning_and_no_engine_is_needed(client):
    await show(client, "game reversi; expect engine best; expect value 0")
    [fault] = await faults(client, len)
    assert (fault.code, fault.severity) == (
        "undecided",
        types.DiagnosticSeverity.Warning,
    )


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("game tictactoe\nb2 a|1 c3", " 1[O]. ."),
        (
            "game tictactoe\nb2\nbranch { a1 }\nexpct\nexpect tu|rn O",
            " 1 . . .\nO to move",
        ),
        ("game tictactoe\nb2\nbranch { a1; branch { c|1", " 1 O .[X]"),
        ("game tictactoe\nb2 b|2", " 2 . X ."),
    ],
)
async def test_hover_shows_the_board(client, text, shown):
    hover = await client.text_document_hover_async(
        types.HoverParams(FILE, await point_at_bar(client, text))
    )
    assert shown in hover.contents.value


@pytest.mark.parametrize(
    ("text", "offered", "not_offered"),
    [
        ("game reversi\nf5 |", "d6 f4 f6", "d3 expect"),
        ("game reversi\nf5\nbranch {\n  d6 c|", "c3 c4 c5", "f4"),
        ("game reversi\nnonsense\n|", "d3 expect branch X", "winner"),
        ("game reversi\nexpect |", "not score best", "vcf fouls game d3"),
        ("game renju\nexpect not v|", "value vcf fouls", "not score"),
        ("game reversi\nexpect value |", "win draw d3 X", "over"),
        ("game reversi\nO |", "resigns", "d3"),
        ("game tictactoe\nexpect solution win in 3 b2 a1 |", "c3", "b2 a1"),
        ("game renju\nh8 |", "pass h9", "h8"),
        ("game reversi\nauto |", "strong", "d3"),
        ("game reversi\nexpect cell |", "a1 d4", "X"),
        ("game reversi\nexpect illegal |", "a1 d4", "d3"),
        ("game |", "renju", "expect"),
        ("game gomoku 9 |", "exact line", "anti"),
        ("game reversi\n# |", "", "expect d3"),
        ("|", "game", "d3"),
    ],
)
async def test_completion_offers_what_can_come_there(
    client, text, offered, not_offered
):
    place = await point_at_bar(client, text)
    items = await client.text_document_completion_async(
        types.CompletionParams(FILE, place)
    )
    labels = {item.label for item in items}
    assert labels >= set(offered.split())
    assert not labels & set(not_offered.split())


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        ("game reversi\nexpct turn X", "game reversi\nexpect turn X"),
        ("game reversi\n\u0425 f5", "game reversi\nX f5"),
        ("game reversi\nf5\nexpect count 2-2", "game reversi\nf5\nexpect count 4-1"),
        ("game tictactoe\nexpect value win", "game tictactoe\nexpect value draw"),
        (
            "game reversi\ne6 f4 e3 f6 g5 a6 e7 f5 c5",
            "game reversi\ne6 f4 e3 f6 g5 d6 e7 f5 c5",
        ),
        (
            "game reversi\nX e6; O f4; X e3; X g5; d6 e7 f5 c5",
            "game reversi\nX e6; O f4; X e3; f6; X g5; d6 e7 f5 c5",
        ),
    ],
)
async def test_a_quick_fix_mends_the_text(client, text, mended):
    [fault] = await show(client, text) or await faults(client, len)
    context = types.CodeActionContext(diagnostics=[fault])
    actions = await client.text_document_code_action_async(
        types.CodeActionParams(FILE, fault.range, context)
    )
    assert edited(text, actions[0].edit.changes[URI]) == mended


async def test_formatting_lays_out_only_a_valid_script(client):
    request = types.DocumentFormattingParams(
        FILE, types.FormattingOptions(tab_size=2, insert_spaces=True)
    )
    text = "GAME Reversi;F5  d6 # kept"
    await show(client, text)
    assert (
        edited(text, await client.text_document_formatting_async(request))
        == "game reversi\nf5 d6 # kept\n"
    )
    await show(client, "game reversi; expct")
    with pytest.raises(JsonRpcException, match="invalid game"):
        await client.text_document_formatting_async(request)


async def test_the_outline_nests_and_outlasts_a_fault(client):
    await show(
        client,
        'game reversi "One"\ncase "A" {\n  branch { f5 }\n  expct\n}\ngame renju',
    )
    one, two = await client.text_document_document_symbol_async(
        types.DocumentSymbolParams(FILE)
    )
    [case] = one.children
    assert [one.name, case.name, case.children[0].name, two.detail] == [
        "One",
        "A",
        "branch",
        "renju 15",
    ]
    assert str(case.range) == "1:0-4:1"


async def test_a_file_past_the_limit_gets_an_error_and_the_server_goes_on(client):
    [fault] = await show(client, "game reversi\n" + "#" * (4 << 20))
    assert fault.code == "too-large"
    type_at(client, 1, 0, 4 << 20, "a1")
    assert [fault.code for fault in await faults(client)] == ["no-flips"]
