title: spacy-epr
description: >-
  Natural language inference that shows its work. `all` makes the default pipeline, `claims` the
  heads of `check`, and `teach` the encoders' adapters; `thesis` and `natlog` reproduce the two papers. To override a variable,
  name the folder: `spacy project run all . --vars.limit 300`.

vars:
  limit: 0 # pairs from every split; 0 for the full sizes
  gpu_id: -1
  seed: 0
  encoder: "" # a hub name or a folder; empty for each config's own
  # The default pipeline
  snli_pairs: 10000
  mnli_pairs: 10000
  role_pairs: 2400
  epochs: 3
  model: training/default/model-best
  # The papers
  seeds: "0,1,2,3,4"
  train_limit: 0
  test_limit: 0
  only: all # or run names, with commas between
  jobs: 1

directories: [assets, metrics, packages, training]

workflows:
  all: [fetch, preprocess, train-relations, features, train, evaluate, package]
  claims: [fetch, fetch-claims, train-acts, train-claims, evaluate-claims]
  teach: [fetch, fetch-claims, train-acts, lessons, train-adapters, retrain-links, retrain-claims]
  thesis: [fetch, thesis-runs, report]
  natlog: [fetch, natlog-runs, report]

# Steps without `outputs` always run, and skip what is done by themselves.
commands:
  - name: fetch
    help: Download and verify the corpora, or take them from EPR_DATA
    script:
      - python scripts/workflow/fetch.py corpus/manifest.yml assets

  - name: preprocess
    help: Parse the training and dev pairs into shards
    script:
      - >-
        python scripts/workflow/preprocess.py assets corpus/shards/default --snli ${vars.snli_pairs}
        --mnli ${vars.mnli_pairs} --roles ${vars.role_pairs} --limit ${vars.limit}
        --encoder=${vars.encoder}
      - >-
        python scripts/workflow/prepare_relations.py assets corpus/shards/relations
        --limit ${vars.limit} --seed ${vars.seed} --encoder=${vars.encoder}
    deps:
      - assets/snli/snli_1.0_train.jsonl.gz
      - assets/snli/snli_1.0_dev.jsonl.gz
      - assets/mnli/multinli_1.0_train.jsonl.gz
    outputs:
      - corpus/shards/default/train/00000.spacy
      - corpus/shards/relations/train/00000.spacy

  - name: train-relations
    help: Train the natural-logic reasoner's relation head
    script:
      - >-
        python scripts/workflow/train.py configs/relations.cfg training/relations
        --epochs ${vars.epochs} --seed ${vars.seed} --gpu-id=${vars.gpu_id} --encoder=${vars.encoder}

  - name: features
    help: Run the frozen cross-encoder over the shards; resumes after an interruption
    script:
      - >-
        python scripts/workflow/extract_features.py configs/default.cfg --gpu-id=${vars.gpu_id}
        --encoder=${vars.encoder}

  - name: train
    help: Train the EPR head, and assemble the pipeline in training/default/model-best
    script:
      - >-
        python scripts/workflow/train.py configs/default.cfg training/default
        --epochs ${vars.epochs} --seed ${vars.seed} --gpu-id=${vars.gpu_id} --encoder=${vars.encoder}

  - name: evaluate
    help: Score the pipeline into metrics/*.json
    script:
      - >-
        python scripts/workflow/evaluate.py ${vars.model} assets metrics --limit ${vars.limit}
        --gpu-id=${vars.gpu_id} --features corpus/features/evaluation.sqlite
      - >-
        python scripts/workflow/evaluate_natlog.py ${vars.model} assets metrics/natlog.json
        --limit ${vars.limit} --gpu-id=${vars.gpu_id} --features corpus/features/evaluation.sqlite
      - >-
        python scripts/workflow/evaluate_reasons.py ${vars.model} assets metrics/reasons.json
        --limit ${vars.limit} --gpu-id=${vars.gpu_id} --features corpus/features/evaluation.sqlite

  - name: package
    help: Build the pipeline into an installable package under packages/
    script:
      - python -m spacy package ${vars.model} packages --name epr_default --version 0.1.0 --force

  - name: bundle
    help: Copy a full run's heads into the package, as small or base by their encoder
    script:
      - python scripts/workflow/bundle.py ${vars.model}

  - name: train-aligner
    help: Train a word aligner, for `weights` in configs/default.cfg
    script:
      - >-
        python scripts/workflow/train_aligner.py assets training/aligner.safetensors
        corpus/features/aligner.sqlite --limit ${vars.limit} --seed ${vars.seed}

  - name: train-gate
    help: Train a proof gate, for `weights` in configs/relations.cfg, and score it
    script:
      - >-
        python scripts/workflow/train_gate.py ${vars.model} assets training/gate.safetensors
        corpus/features/evaluation.sqlite --limit ${vars.limit} --seed ${vars.seed}

  - name: benchmark
    help: Time the bundled pipeline against the cross-encoder, into metrics/benchmark.json
    script:
      - python scripts/measure/benchmark.py assets metrics/benchmark.json

  - name: compare-runtimes
    help: After `evaluate`, compare its verdicts with those of the float32 path
    script:
      - >-
        python scripts/measure/compare_runtimes.py ${vars.model} assets metrics
        --limit ${vars.limit} --features corpus/features/evaluation.sqlite

  - name: fetch-claims
    help: Download the claims that people labelled, or take them from EPR_DATA
    script:
      - python scripts/workflow/fetch.py corpus/claims-manifest.yml assets

  - name: train-acts
    help: Train and score the heads that tell which clauses assert, into training/acts
    script:
      - >-
        python scripts/workflow/train_acts.py assets corpus/written training/acts metrics/acts.json
        corpus/features/acts.sqlite --limit ${vars.limit} --seed ${vars.seed} --gpu-id=${vars.gpu_id}

  - name: lessons
    help: Make the pairs that the adapters are trained on
    script:
      - >-
        python scripts/workflow/prepare_lessons.py assets corpus/written corpus/shards/lessons.jsonl
        --limit ${vars.limit}
    deps: [corpus/written]
    outputs: [corpus/shards/lessons.jsonl]

  - name: train-adapters
    help: Train the encoders' adapters into training/adapters; resumes after an interruption
    script:
      - >-
        python scripts/workflow/train_adapter.py small corpus/shards/lessons.jsonl
        training/adapters/small.safetensors corpus/features/lessons.sqlite
        --longest 110 --seed ${vars.seed} --gpu-id=${vars.gpu_id}
      - >-
        python scripts/workflow/train_adapter.py base corpus/shards/lessons.jsonl
        training/adapters/base.safetensors corpus/features/lessons.sqlite
        --first-layer 6 --longest 200 --share 0.55 --seed ${vars.seed} --gpu-id=${vars.gpu_id}
    deps: [corpus/shards/lessons.jsonl]
    outputs: [training/adapters/small.safetensors, training/adapters/base.safetensors]

  - name: retrain-links
    help: Go on training the bundled link heads on the new adapters, into training/taught
    script:
      - >-
        python scripts/workflow/retrain_link_head.py small training/adapters/small.safetensors
        corpus/shards/lessons.jsonl assets training/taught/small
        --pairs 4000 --limit ${vars.limit} --seed ${vars.seed} --gpu-id=${vars.gpu_id}
      - >-
        python scripts/workflow/retrain_link_head.py base training/adapters/base.safetensors
        corpus/shards/lessons.jsonl assets training/taught/base
        --pairs 2000 --limit ${vars.limit} --seed ${vars.seed} --gpu-id=${vars.gpu_id}
    deps: [training/adapters/small.safetensors, training/adapters/base.safetensors]
    outputs: [training/taught/small/config.cfg, training/taught/base/config.cfg]

  - name: bundle-taught
    help: Copy the new adapters and their pipelines into the package
    script:
      - python scripts/workflow/bundle.py training/taught/small
      - python scripts/workflow/bundle.py training/taught/base

  - name: train-claims
    help: Train the heads of `check` into training/claims; resumes after an interruption
    script:
      - >-
        python scripts/workflow/train_claims.py small base assets corpus/written training/claims
        corpus/features/claims.sqlite --limit ${vars.limit} --seed ${vars.seed} --gpu-id=${vars.gpu_id}

  - name: retrain-claims
    help: The same for the pipelines in training/taught
    script:
      - >-
        python scripts/workflow/train_claims.py training/taught/small training/taught/base assets
        corpus/written training/claims corpus/features/claims.sqlite
        --limit ${vars.limit} --seed ${vars.seed} --gpu-id=${vars.gpu_id}

  - name: evaluate-claims
    help: Score `check` by cross-validation, into metrics/claims-*.json
    script:
      - >-
        python scripts/workflow/evaluate_claims.py base assets corpus/written metrics/claims-base.json
        corpus/features/claims.sqlite --second-opinion 110
        --limit ${vars.limit} --seed ${vars.seed} --gpu-id=${vars.gpu_id}

  - name: evaluate-replies
    help: Score `check` on people's replies in dialogues, and on claims about what a source lacks
    script:
      - >-
        python scripts/workflow/evaluate_replies.py assets corpus/written metrics/replies.json
        --features corpus/features/claims.sqlite --limit ${vars.limit} --gpu-id=${vars.gpu_id}

  - name: evaluate-policies
    help: Score `check` on our model-labelled claims about real policies and manuals
    script:
      - >-
        python scripts/workflow/evaluate_written.py corpus/written/dev.txt assets metrics/policies.json
        --features corpus/features/claims.sqlite --gpu-id=${vars.gpu_id}

  - name: evaluate-rules
    help: Score `conflicts` and `compare` on people's labels, into metrics/rules.json
    script:
      - python scripts/workflow/fetch.py corpus/claims-manifest.yml assets
      - python scripts/workflow/fetch.py corpus/rules-manifest.yml assets
      - >-
        python scripts/workflow/evaluate_rules.py assets metrics/rules.json
        --limit ${vars.limit} --gpu-id=${vars.gpu_id}

  - name: bundle-claims
    help: Copy a full run's claim heads and act heads into the package
    script:
      - python -c "import shutil; shutil.copytree('training/acts', 'components/bundled/acts', dirs_exist_ok=True)"
      - python -c "import shutil; shutil.copytree('training/claims', 'components/bundled/claims', dirs_exist_ok=True)"

  - name: benchmark-claims
    help: Time `check` against its encoder in transformers over the whole source
    script:
      - python scripts/measure/benchmark_check.py assets

  - name: benchmark-commands
    help: Time `epr check` from a cold start and on files, and the server beside a long request
    script:
      - python scripts/measure/benchmark_commands.py assets

  - name: thesis-runs
    help: Train and evaluate the thesis's variants, baselines and ablations
    script:
      - >-
        python scripts/workflow/experiments.py configs/thesis-runs.yml --limit ${vars.limit}
        --train-limit ${vars.train_limit} --test-limit ${vars.test_limit} --seeds=${vars.seeds}
        --encoder=${vars.encoder} --only=${vars.only} --gpu-id=${vars.gpu_id} --jobs ${vars.jobs}

  - name: natlog-runs
    help: Train and evaluate the natural-logic paper's model, baselines and ablations
    script:
      - >-
        python scripts/workflow/experiments.py configs/natlog-runs.yml --limit ${vars.limit}
        --train-limit ${vars.train_limit} --test-limit ${vars.test_limit} --seeds=${vars.seeds}
        --encoder=${vars.encoder} --only=${vars.only} --gpu-id=${vars.gpu_id} --jobs ${vars.jobs}

  - name: report
    help: Write docs/results.md from the runs' metrics
    script:
      - python scripts/workflow/report.py
