from pathlib import Path

from setuptools import find_packages, setup

FACTORIES = {
    "claims": [
        "claim_splitter",
        "evidence_retriever",
        "claim_judge",
        "claim_repairer",
        "answer_verdict",
    ],
    "pairs": [
        "pair_parser",
        "phrase_chunker",
        "polarity_marker",
        "phrase_aligner",
        "epr_reasoner",
        "natlog_reasoner",
        "verdict",
    ],
}

# Registry name -> module. spaCy imports one of these only when a config names it.
REGISTERED = {
    "spacy_architectures": {
        "spacy_epr.CrossEncoderHead.v1": "stored.first_link_head:build_cross_encoder_head",
        "spacy_epr.CrossEncoderHead.v2": "models.heads.link_scorer:build_cause_head",
        "spacy_epr.PhrasesAlone.v1": "models.heads.phrases_alone:build_phrases_alone",
        "spacy_epr.RelationHead.v1": "models.heads.relation_head:build_relation_head",
        "spacy_epr.PhraseEmbeddings.v1": "papers.thesis.thesis_model:build_phrase_embeddings",
        "spacy_epr.HeuristicMatching.v1": "papers.thesis.thesis_model:build_heuristic_matching",
        "spacy_epr.TransformerRelations.v1": "papers.natlog.transformer_relations:build_transformer_relations",
        "spacy_epr.PairClassifier.v1": "papers.natlog.transformer_relations:build_pair_classifier",
    },
    "spacy_callbacks": {
        "spacy_epr.accept_pairs.v1": "pipeline.pairs.pair_language:create_accept_pairs",
        "spacy_epr.accept_answers.v1": "pipeline.claims.answer_language:create_accept_answers",
        "spacy_epr.name_encoder_once.v1": "pipeline.encoder_settings:create_name_encoder_once",
    },
    "spacy_misc": {
        "spacy_epr.CrossEncoder.v1": "models.encoders.cross_encoder:shared_cross_encoder",
        "spacy_epr.SecondOpinion.v1": "pipeline.claims.second_opinion:create_second_opinion",
        "spacy_epr.SentenceEncoder.v1": "models.encoders.sentence_encoder:shared_sentence_encoder",
        "spacy_epr.ChunkStepper.v1": "papers.natlog.chunk_stepper:create_chunk_stepper",
        "spacy_epr.EditStepper.v1": "proofs.edit_stepper:create_edit_stepper",
        "spacy_epr.mutual_best.v1": "pipeline.pairs.phrase_aligner:create_mutual_best",
        "spacy_epr.thesis_phrases.v1": "pipeline.pairs.phrase_chunker:create_thesis_phrases",
        "spacy_epr.whole_phrases.v1": "pipeline.pairs.phrase_chunker:create_whole_phrases",
        "spacy_epr.WordLinker.v1": "models.heads.word_aligner:create_word_linker",
        "spacy_epr.ProofGate.v1": "stored.first_proof_gate:create_first_gate",
        "spacy_epr.ProofGate.v2": "models.heads.proof_gate:create_proof_gate",
        "spacy_epr.random_phrases.v1": "papers.thesis.ablations:create_random_phrases",
        "spacy_epr.random_matches.v1": "papers.thesis.ablations:create_random_matches",
        "spacy_epr.PolicyTrainer.v1": "training.policy_trainer:create_policy_trainer",
    },
    "spacy_readers": {
        "spacy_epr.AugmentedCorpus.v1": "papers.natlog.augmentation:create_augmented_corpus",
        "spacy_epr.PairCorpus.v1": "training.corpora.shards:create_pair_corpus",
    },
    "spacy_scorers": {
        "spacy_epr.verdict_scorer.v1": "pipeline.pairs.verdict:create_verdict_scorer",
    },
    "spacy_tokenizers": {
        "spacy_epr.PairTokenizer.v1": "pipeline.pairs.pair_language:create_pair_tokenizer",
    },
    "thinc_schedules": {
        "spacy_epr.warmup_share.v1": "training.resuming:warmup_share",
    },
}

setup(
    name="spacy-epr",
    version="0.1.0",
    description="Natural language inference that shows its work, as spaCy components",
    long_description=Path(__file__).with_name("README.md").read_text(encoding="utf-8"),
    long_description_content_type="text/markdown",
    license="MIT",
    python_requires=">=3.11",
    package_dir={"spacy_epr": "components"},
    packages=["spacy_epr", *(f"spacy_epr.{name}" for name in find_packages("components"))],
    package_data={
        "": ["py.typed", "*.cfg", "*.css", "*.html", "*.js", "static/*", "templates/*"],
        "spacy_epr": ["bundled/*/*", "bundled/*/*/*"],
    },
    install_requires=[
        "spacy>=3.8.21,<4",
        "spacy-transformers>=2.0.3,<3",
        "thinc>=10,<11",
        "torch>=2.6",
        "sentence-transformers>=6,<7",
        "transformers>=5,<6",
        "typer>=0.20",
        "build>=1",  # for `spacy package`
        "cachetools>=5",
        "catalogue>=2",
        "defusedxml>=0.7",
        "filelock>=3.12",
        "huggingface_hub>=1",
        "jinja2>=3.1",
        "linkify-it-py>=2",
        "markdown-it-py>=3",
        "markupsafe>=2",
        "numpy>=2",
        "onnx>=1.17",
        "onnxruntime>=1.22",
        "joblib>=1.4",
        "nltk>=3.9",
        "openpyxl>=3.1",
        "pint>=0.24.4",
        "pooch>=1.8",
        "py3langid>=0.4",
        "pyarrow>=23",
        "python-dateutil>=2.9",
        "rich>=13",
        "safetensors>=0.4",
        "scikit-learn>=1.4",
        "scipy>=1.15",
        "snowballstemmer>=2.2",
        "srsly>=2.5",
        "threadpoolctl>=3.5",
        "tokenizers>=0.22",
        "tqdm>=4.66",
    ],
    extras_require={
        "web": ["fastapi>=0.168", "pydantic>=2.8", "starlette>=1", "uvicorn>=0.30"],
        "documents": [
            "beautifulsoup4>=4.13.3",
            "lxml>=5",
            "mammoth>=1.13",
            "markdownify>=1.2",
            "pdfplumber>=0.11.5",
            "pypdfium2>=5",
            "selectolax>=1",
            "tinycss2>=1.3",
            "webencodings>=0.5.1",
        ],
        "ray": ["ray[data]>=2.61"],
        "gpu": ["cupy-cuda13x>=14"],
        "research": ["captum>=0.8", "matplotlib>=3.8", "psutil>=6"],
        "dev": [
            "httpx2",
            "hypothesis",
            "import-linter",
            "mypy",
            "pandas",
            "playwright",
            "psutil",
            "pytest",
            "pytest-xdist",
            "python-docx",
            "reportlab",
            "ruff",
            "types-cachetools",
        ],
    },
    entry_points={
        "console_scripts": ["epr = spacy_epr.cli.main:main"],
        "spacy_factories": [
            f"{name} = spacy_epr.pipeline.{folder}.{name}:make_{name}"
            for folder, names in FACTORIES.items()
            for name in names
        ],
        **{
            group: [f"{name} = spacy_epr.{target}" for name, target in functions.items()]
            for group, functions in REGISTERED.items()
        },
    },
)
