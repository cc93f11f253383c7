# The thesis's experiments, as overrides of thesis.cfg. docs/reproducing.md describes the format.
format: 1
workflow: thesis
prepare: spacy_epr.papers.thesis.thesis_corpus:prepare
evaluate: spacy_epr.papers.thesis.thesis_scores:evaluate
defaults: {config: configs/thesis.cfg, epochs: 3, seeds: 1, options: {corpus: snli}}

runs:
  annotations: {measure: "spacy_epr.papers.thesis.thesis_scores:measure_annotations", config: null, whole: true}
  alignment: {measure: "spacy_epr.papers.thesis.thesis_scores:measure_alignment", whole: true}

  # Table 4.4
  local: {seeds: 5, overrides: &local {vars.features: local}}
  global: {seeds: 5, overrides: &global {vars.features: global}}
  concat: {seeds: 5}
  local-finetuned: {seeds: 5, overrides: {<<: *local, vars.finetune: true}}
  global-finetuned: {seeds: 5, overrides: {<<: *global, vars.finetune: true}}
  concat-finetuned: {seeds: 5, overrides: {vars.finetune: true}}
  stp: {overrides: &stp {components.epr_reasoner.supervision: phrases}}

  # Table 4.5
  random-chunker-concat: {overrides: &chunker {components.phrase_chunker.rule: {"@misc": spacy_epr.random_phrases.v1}}}
  random-chunker-local: {overrides: {<<: [*chunker, *local]}}
  random-chunker-global: {overrides: {<<: [*chunker, *global]}}
  random-aligner-concat: {overrides: &aligner {components.phrase_aligner.matcher: {"@misc": spacy_epr.random_matches.v1}}}
  random-aligner-local: {overrides: {<<: [*aligner, *local]}}
  random-aligner-global: {overrides: {<<: [*aligner, *global]}}
  mean-induction-concat: {overrides: &mean {components.epr_reasoner.induction: mean}}
  mean-induction-local: {overrides: {<<: [*mean, *local]}}
  mean-induction-global: {overrides: {<<: [*mean, *global]}}

  # Figures 4.1 and 4.2. The run `concat` is the point at 0.6.
  gamma-0.0: {overrides: {vars.gamma: 0.0}}
  gamma-0.2: {overrides: {vars.gamma: 0.2}}
  gamma-0.4: {overrides: {vars.gamma: 0.4}}
  gamma-0.8: {overrides: {vars.gamma: 0.8}}
  gamma-1.0: {overrides: {vars.gamma: 1.0}}

  # Tables 4.8 and 4.9
  mnli-alignment: {measure: "spacy_epr.papers.thesis.thesis_scores:measure_alignment", whole: true, options: {corpus: mnli}}
  mnli-concat-finetuned: {seeds: 5, options: {corpus: mnli}, overrides: {vars.finetune: true}}
  mnli-stp: {options: {corpus: mnli}, overrides: *stp}
