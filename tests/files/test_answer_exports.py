"""Test sets as pandas, DeepEval, LangChain and LangSmith save them."""

import csv
import io
import json

import pandas
import pytest

from spacy_epr import InputError
from spacy_epr.files.answer_file import holds_answers, open_answers
from spacy_epr.files.rows import ReadOptions

PASSAGES = ["The ferry leaves at noon.", "## Fares\nDogs aren't allowed."]
ROWS = [
    {"question": "When?", "contexts": PASSAGES, "answer": "At noon.", "label": 1},
    {"question": None, "contexts": [], "answer": "At six.", "label": 0},
]
INPUTS = [(PASSAGES, "At noon.", "When?"), ([], "At six.", None)]
CHAT = [{"role": "user", "content": "When?"}, {"role": "assistant", "content": "At noon."}]


@pytest.fixture
def read(tmp_path):
    def rows(content, name="rows.json", **options):
        path = tmp_path / name
        path.write_text(content if isinstance(content, str) else json.dumps(content), newline="")
        assert holds_answers(path, ReadOptions(**options))
        with open_answers(path, ReadOptions(**options), labelled=False) as answers:
            return list(answers)

    return rows


@pytest.fixture
def read_cells(read):
    def row(**cells):
        out = io.StringIO()
        csv.writer(out).writerows([cells, cells.values()])
        (found,) = read(out.getvalue(), "rows.csv")
        return found

    return row


@pytest.mark.parametrize("indent", [0, 2])
@pytest.mark.parametrize("orient", ["columns", "index", "records", "split", "table"])
def test_each_layout_of_pandas(read, orient, indent):
    rows = read(pandas.DataFrame(ROWS, index=[7, 3]).to_json(orient=orient, indent=indent))
    assert [row.inputs for row in rows] == INPUTS
    assert [row.meta["label"] for row in rows] == [1, 0]


@pytest.mark.parametrize("name", ["rows.json", "rows.jsonl", "rows"])
def test_columns_as_lists(read, name):
    columns = pandas.DataFrame(ROWS).replace({float("nan"): None}).to_dict("list")
    assert [row.inputs for row in read(columns, name)] == INPUTS
    assert [row.meta["set"] for row in read(columns | {"set": "dev"}, name)] == ["dev", "dev"]


def test_lists_of_texts_are_columns_in_json_and_cells_in_json_lines(read, tmp_path):
    lists = {"context": ["A.", "B."], "answer": ["C.", "D."]}
    assert [row.inputs[:2] for row in read(lists)] == [("A.", "C."), ("B.", "D.")]
    for (row,) in read(lists, "a.jsonl"), read([lists]), read(lists | {"question": "Why?"}):
        assert row.inputs[:2] == (["A.", "B."], ["C.", "D."])
    with pytest.raises(InputError, match="2 in 'context', 1 in 'answer'"):
        read(lists | {"answer": ["C."]}, answer_column="answer")


def test_nested_inputs_and_outputs(read, read_cells):
    inputs, outputs = {"question": "When?"}, {"answer": "At noon.", "contexts": PASSAGES, "ms": 5}
    nested = {"inputs": inputs, "outputs": outputs, "reference": {"answer": "Noon."}}
    flat = pandas.json_normalize([nested]).iloc[0].to_dict()
    rows = [*read(nested, "a.jsonl"), *read({"examples": [nested]})]
    rows += [read_cells(**flat), read_cells(inputs=json.dumps(inputs), outputs=outputs)]
    assert [row.inputs for row in rows] == INPUTS[:1] * 4
    assert rows[0].meta == {"outputs.ms": 5, "reference": {"answer": "Noon."}}
    (row,) = read(nested, "a.jsonl", answer_column="outputs.ms")
    assert row.answer == "5"


TABLE = "|Plan|Fee|\n|---|---|\n|Pro||\n| Free | 0 |"


@pytest.mark.parametrize(
    "passages", [PASSAGES, ["Home | Fares"], ["Fees:", TABLE, "Net.", f"Old:\n{TABLE}\n", TABLE]]
)
def test_deepeval_joins_passages_and_leaves_a_column_empty(read_cells, passages):
    joined = "|".join(passages)
    assert read_cells(actual_output="A.", retrieval_context=joined, context="B.").source == passages
    assert read_cells(actual_output="A.", retrieval_context="", context=joined).source == passages
    assert read_cells(answer="A.", context=joined).source == joined


def test_only_a_context_stands_in_for_an_empty_one(read, read_cells):
    assert read_cells(answer="A.", context="", source="wiki").source == ""
    (row,) = read([{"actual_output": "A.", "retrieval_context": [], "context": ["B."]}])
    assert row.source == []
    marked = "deepeval_source=a.pdf,deepeval_context=It rains.|It snows."
    assert read_cells(actual_output="A.", context=marked).source == ["It rains.", "It snows."]


@pytest.mark.parametrize(
    "cell",
    [
        "[Document(metadata={{'page': 12}}, page_content={!r}), Document(page_content={!r})]",
        "[Document(id='a', metadata={{'at': datetime.date(2020, 1, 2), 'x': nan, "
        "'kind': <Kind.PDF: 'pdf'>}}, page_content={!r})\n Document(page_content={!r})]",
        "[(Document(page_content={!r}), 0.9), (Document(page_content={!r}), np.float32(0.5))]",
        "[{{'page_content': {!r}, 'metadata': {{'page': 12}}}}\n {{'page_content': {!r}}}]",
        "[{{'lc': 1, 'kwargs': {{'page_content': {!r}, 'type': 'Document'}}}}, {!r}]",
        "[NodeWithScore(node=TextNode(id_='a', embedding=None, text={!r}), score=0.5), {!r}]",
        "({!r}, {!r})",
        "[np.str_({!r}), np.str_({!r})]",
        "array([{!r},\n {!r}], dtype=object)",
    ],
)
def test_printed_documents_are_passages(read_cells, cell):
    source = read_cells(context=cell.format(*PASSAGES), answer="A.").source
    assert [x if isinstance(x, str) else x["page_content"] for x in source] == PASSAGES


@pytest.mark.parametrize(
    "text", ["[1] See it.", "(a) It rains.", "('Hi')", "[x]", "{a}", "[exit()] + 1", '{"a": 1}']
)
def test_a_text_in_brackets_stays_as_it_is(read_cells, text):
    assert read_cells(context=text, answer=text, question=text).inputs == (text, text, text)


@pytest.mark.parametrize("cell", ["[Document(page_content='The fer", "['A.' 'B.' ... 'Z.']"])
def test_a_list_that_was_cut_short_is_an_error(read_cells, cell):
    assert "JSON list" in read_cells(context=cell, answer="A.").error


def test_printed_claims_and_records(read_cells):
    row = read_cells(context=[{"fee": 5, "free": True}], answer=["A.", "B."])
    assert (row.source, row.answer) == ('[{"fee": 5, "free": true}]', ["A.", "B."])


@pytest.mark.parametrize(
    "chat",
    [
        CHAT,
        [{"role": "user", "content": [{"type": "text", "text": "When?"}]}, *CHAT[1:]],
        [{"type": "human", "data": {"content": "When?"}}, {"type": "ai", "data": {"content": "6"}}],
        [*CHAT[:1], {"role": "assistant", "content": None, "tool_calls": [{"id": "a"}]}, *CHAT[1:]],
    ],
)
def test_a_conversation_is_passed_on_unchanged(read, read_cells, chat):
    rows = [*read({"messages": chat}), *read({"messages": chat}, "a.jsonl")]
    rows += [*read({"messages": [chat]}), *read({"inputs": {"messages": chat}}, "a.jsonl")]
    rows += [read_cells(messages=chat), read_cells(messages=json.dumps(chat), source="web")]
    assert [(*row.inputs, row.error) for row in rows] == [(chat, None, None, None)] * 6
    assert read_cells(messages=chat, response="No.").inputs == (chat, "No.", None)
    assert read_cells(context="A.", answer="B.", user_input=chat).question == chat


def test_printed_messages_of_langchain(read_cells):
    cell = "[HumanMessage(content='When?', id='1'), AIMessage(content='At noon.', tool_calls=[])]"
    assert read_cells(messages=cell).source == [
        {"type": "human", "content": "When?", "id": "1"},
        {"type": "ai", "content": "At noon.", "tool_calls": []},
    ]
    assert "list of messages" in read_cells(messages="When?").error
