# The natural-logic paper's experiments. docs/reproducing.md describes the format.
format: 1
workflow: natlog
prepare: spacy_epr.papers.natlog.natlog_corpus:prepare
evaluate: spacy_epr.papers.natlog.natlog_scores:evaluate
defaults: {config: configs/natlog.cfg, epochs: 6, seeds: 3, options: {corpus: snli}}

runs:
  # Tables 4 to 6 and 8
  full: {}
  no-rule-1: {overrides: &rule1 {vars.rules: [forward_entailment, reverse_entailment, alternation]}}
  no-rule-2: {overrides: &rule2 {vars.rules: [equivalence, reverse_entailment, alternation]}}
  no-rule-3: {overrides: &rule3 {vars.rules: [equivalence, forward_entailment, alternation]}}
  no-rule-4: {overrides: &rule4 {vars.rules: [equivalence, forward_entailment, reverse_entailment]}}
  no-knowledge: {overrides: &knowledge {vars.knowledge_driven: false}}
  no-answer: {overrides: &answer {vars.answer_driven: false}}
  no-revision: {overrides: &revision {<<: [*knowledge, *answer]}}
  no-augmentation: {overrides: &augmentation {vars.augment: false}}
  masked: {overrides: {vars.attention: masked}}
  bert: {encoder: &bert google-bert/bert-base-uncased, overrides: &both_ways {vars.attention: bidirectional}}
  # B4's question without a second model: the same encoder, allowed to read ahead.
  bidirectional: {overrides: *both_ways}
  classifier: {config: &classifier configs/natlog-classifier.cfg}
  bert-classifier: {config: *classifier, encoder: *bert, overrides: *both_ways}

  # Each changes one of the settings that the paper does not give.
  marked-sides: {overrides: &marked {vars.mark_sides: true}}
  marked-sides-classifier: {config: *classifier, overrides: *marked}
  unaligned-proposals: {overrides: {vars.propose_unaligned: true}}
  large-batches: {overrides: {training.batcher.size: 64}}
  three-candidates: {overrides: {vars.answer_candidates: 3}}
  raw-states: {overrides: {vars.standardize: false}}
  one-sample: {overrides: {vars.samples: 1}}

  # Table 7, with the settings at which its rows were measured
  systematicity: &systematicity
    options: {corpus: systematicity}
    epochs: 10
    overrides: &policy
      <<: &small {training.batcher.size: 32}
      vars.propose_unaligned: true
      vars.standardize: false
      vars.samples: 1
  systematicity-no-revision: {<<: *systematicity, overrides: {<<: [*policy, *revision]}}
  # The label is the direction of the change, flipped by the quantifier: a classifier is slow to fit it.
  systematicity-classifier: &baseline {<<: *systematicity, config: *classifier, epochs: 25, overrides: *small}
  systematicity-classifier-polarity:
    {<<: *baseline, overrides: {<<: [*small, &polarity {vars.polarity_features: true}]}}
  systematicity-bert: &bert_baseline
    {<<: *baseline, encoder: *bert, epochs: 10, overrides: {<<: [*small, *both_ways]}}
  systematicity-bert-polarity: {<<: *bert_baseline, overrides: {<<: [*small, *both_ways, *polarity]}}

  # Table 6's ablations again, on the default pipeline's relation model. These suit a CPU.
  frozen: &frozen
    encoder: cross-encoder/nli-deberta-v3-xsmall
    epochs: 2
    seeds: 1
    train_limit: 6000
    options: {store_features: true, samples: {snli_test: 2000, help: 3000}}
    overrides: &head
      vars.learn_rate: 0.006
      vars.propose_unaligned: true
      vars.samples: 1
      training.batcher.size: 32
      training.dropout: 0.0
      components.natlog_reasoner.stepper: {"@misc": spacy_epr.EditStepper.v1}
      components.natlog_reasoner.model:
        "@architectures": spacy_epr.RelationHead.v1
        encoder: {"@misc": spacy_epr.CrossEncoder.v1, name: "${vars.encoder}", tuned: false}
  frozen-no-rule-1: {<<: *frozen, overrides: {<<: [*head, *rule1]}}
  frozen-no-rule-2: {<<: *frozen, overrides: {<<: [*head, *rule2]}}
  frozen-no-rule-3: {<<: *frozen, overrides: {<<: [*head, *rule3]}}
  frozen-no-rule-4: {<<: *frozen, overrides: {<<: [*head, *rule4]}}
  frozen-no-knowledge: {<<: *frozen, overrides: {<<: [*head, *knowledge]}}
  frozen-no-answer: {<<: *frozen, overrides: {<<: [*head, *answer]}}
  frozen-no-revision: {<<: *frozen, overrides: {<<: [*head, *revision]}}
  frozen-no-augmentation: {<<: *frozen, overrides: {<<: [*head, *augmentation]}}
