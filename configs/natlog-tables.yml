# The natural-logic paper's tables: its figures, and the runs of natlog-runs.yml that go beside them.
format: 1
workflow: natlog
title: Natural logic with introspective revision
text: >-
  The tables are numbered as in Feng, Yang, Zhu and Greenspan (TACL 2022). Models train on SNLI
  alone, except in Table 7. [The reference on training](reference/training.md#training-natural-logic) describes the model, how it
  differs from the authors', and what its results show.

headlines:
  - {text: SNLI accuracy, run: full, score: snli_test.accuracy, published: 87.5}
  - {text: MED accuracy, run: full, score: med.accuracy, published: 66.7}
  - {text: It stays within 2 points of its classifier on SNLI, score: snli_test.accuracy, higher: full, lower: classifier, within: 2}
  - {text: It beats its classifier on MED, score: med.accuracy, higher: full, lower: classifier}
  - {text: "Revision helps on MED (without it, ours fails to train)", score: med.accuracy, higher: full, lower: no-revision}
  - {text: "Knowledge helps on MoNLI (without it, ours fails to train)", score: monli.accuracy, higher: full, lower: no-knowledge}
  - {text: Augmentation helps on MED, score: med.accuracy, higher: full, lower: no-augmentation}

tables:
  - title: "Table 4: how often programs are revised"
    text: >-
      Start and end are the first and the last 2,000 training pairs before the best checkpoint. The
      last four columns are shares of the revised pairs. We count a revision only if it alters the
      program, and the paper does not say whether it does so too.
    source: &paper gpt2, 550k pairs
    columns: {Revised: revised, By knowledge: knowledge_only, By answer: answer_only, By both: both, Success: success}
    rows:
      - {label: Start, run: full, set: revision_start, published: [80.4, 85.2, 8.1, 6.7, 59.4]}
      - {label: End, run: full, set: revision_end, published: [81.7, 80.3, 5.9, 13.8, 98.4]}

  - title: "Table 5: proposals and revisions for 100 pairs"
    text: Our sums for answer-driven revision include changes to independence.
    source: *paper
    columns: {Equivalence: equivalence, Forward: forward_entailment, Reverse: reverse_entailment, Alternation: alternation, Sum: sum}
    rows:
      - {label: Proposed, run: full, set: proposed_start, published: [103.5, 108.7, 24.9, 1.2, 238.3]}
      - {label: "Knowledge-driven, start", run: full, set: by_knowledge_start, published: [59.5, 37.0, 9.7, 0.4, 106.6]}
      - {label: "Knowledge-driven, end", run: full, set: by_knowledge_end, published: [48.2, 52.3, 19.1, 0.8, 120.4]}
      - {label: "Answer-driven, start", run: full, set: by_answer_start, published: [9.6, 1.4, 0.8, 0.1, 11.9]}
      - {label: "Answer-driven, end", run: full, set: by_answer_end, published: [2.6, 3.7, 6.1, 3.7, 16.1]}

  - title: "Table 6: monotonicity"
    text: >-
      HELP, MED and MoNLI are two-way, so contradiction and neutral count as one answer there. HELP
      and MED's `paper` rows are dev sets of our polarity and edit rules. The 2-hop set is generated.
    source: gpt2 and bert-base, 550k pairs
    columns: &monotonicity
      SNLI: snli_test.accuracy
      HELP: help.accuracy
      MED: med.accuracy
      MoNLI: monli.accuracy
      2-hop: two_hop.accuracy
    rows:
      - {label: ESIM, published: [88.0, 55.3, 51.8, 63.9, 45.1]}
      - {label: Feng et al. (2020), published: [81.2, 58.2, 52.4, 76.8, 60.1]}
      - {label: BERT classifier, run: bert-classifier, published: [90.1, 51.4, 45.9, 53.0, 49.3]}
      - {label: Full model on BERT, run: bert}
      - {label: GPT-2 classifier, run: classifier, encoder: gpt2, published: &classifier [89.5, 52.1, 44.8, 57.5, 48.3]}
      - {label: Full model (A0), run: full, encoder: gpt2, published: &full [87.5, 65.9, 66.7, 87.8, 62.2]}
      - {label: "GPT-2 classifier, fewer pairs", run: classifier, encoder: gpt2, pairs: 15000}
      - {label: "Full model, fewer pairs", run: full, encoder: gpt2, pairs: 15000}
      - {label: Without augmentation (A4), run: no-augmentation, encoder: gpt2, published: &unaugmented [87.8, 59.6, 54.7, 74.7, 59.9]}
      - {label: Classifier with start token and segment ids, run: marked-sides-classifier}
      - {label: Full model with them, run: marked-sides}
    claims:
      - {text: Augmentation helps on MoNLI, score: monli.accuracy, higher: full, lower: no-augmentation}
      - {text: Augmentation helps on HELP, score: help.accuracy, higher: full, lower: no-augmentation}

  - title: Table 6's ablations of revision and knowledge
    text: >-
      A BERT-style encoder runs under the causal mask here, in GPT-2's place. The two ablated models fail to learn
      SNLI, where the paper's lose nothing on it, so these gains are not the paper's effect alone.
    source: *paper
    equal_conditions: true
    columns: *monotonicity
    rows:
      - {label: Classifier, run: classifier, published: *classifier}
      - {label: Full model (A0), run: full, published: *full}
      - {label: Without knowledge (A1), run: no-knowledge, published: [87.6, 65.0, 64.8, 77.3, 48.8]}
      - {label: Without revision (A3), run: no-revision, published: [87.6, 62.1, 60.7, 74.4, 53.3]}
    claims:
      - {text: Revision helps on MoNLI, score: monli.accuracy, higher: full, lower: no-revision}
      - {text: Revision helps on the 2-hop set, score: two_hop.accuracy, higher: full, lower: no-revision}
      - {text: Knowledge helps on the 2-hop set, score: two_hop.accuracy, higher: full, lower: no-knowledge}

  - title: Table 6's other ablations
    text: >-
      These are shorter runs of the same encoder. The last five rows each change one
      [training setting](reference/training.md#settings-that-the-paper-does-not-give).
    source: *paper
    equal_conditions: true
    columns: *monotonicity
    rows:
      - {label: Full model (A0), run: full, published: *full}
      - {label: Without rule ①, run: no-rule-1, published: [87.2, 62.8, 62.2, 77.0, 61.7]}
      - {label: Without rule ②, run: no-rule-2, published: [87.4, 65.8, 64.2, 81.7, 51.7]}
      - {label: Without rule ③, run: no-rule-3, published: [87.5, 65.6, 65.9, 83.6, 61.6]}
      - {label: Without rule ④, run: no-rule-4, published: [87.6, 65.4, 64.7, 83.3, 58.2]}
      - {label: Without answer-driven revision (A2), run: no-answer, published: [87.5, 65.4, 65.5, 85.1, 60.9]}
      - {label: Without augmentation (A4), run: no-augmentation, published: *unaugmented}
      - {label: Masked attention (A5), run: masked, published: [75.9, 61.3, 61.6, 70.9, 54.6]}
      - {label: Rule ③ on chunks with no partner, run: unaligned-proposals}
      - {label: Batches of 64, run: large-batches}
      - {label: Revision tries three relations a step, run: three-candidates}
      - {label: States not standardised, run: raw-states}
      - {label: One program a pair, run: one-sample}
    claims:
      - {text: Rule ① helps on MED, score: med.accuracy, higher: full, lower: no-rule-1}
      - {text: Causal attention beats masked attention on SNLI, score: snli_test.accuracy, higher: full, lower: masked}

  - title: Table 6's ablations on the frozen relation model
    text: >-
      These runs train the default pipeline's relation head, with its edits as steps, on SNLI alone,
      and force a proof on every pair. They are scored on 2,000 SNLI pairs and 3,000 HELP pairs, and
      on the other sets whole. The paper has no such rows. State accuracy and IOU are Table 8's.
    columns: {SNLI: snli_test.accuracy, HELP: help.accuracy, MED: med.accuracy, MoNLI: monli.accuracy, 2-hop: two_hop.accuracy, 2-hop states: two_hop.state_accuracy, e-SNLI IOU: esnli_test.iou}
    rows:
      - {label: Full model (A0), run: frozen}
      - {label: Without rule ①, run: frozen-no-rule-1}
      - {label: Without rule ②, run: frozen-no-rule-2}
      - {label: Without rule ③, run: frozen-no-rule-3}
      - {label: Without rule ④, run: frozen-no-rule-4}
      - {label: Without knowledge (A1), run: frozen-no-knowledge}
      - {label: Without answer-driven revision (A2), run: frozen-no-answer}
      - {label: Without revision (A3), run: frozen-no-revision}
      - {label: Without augmentation (A4), run: frozen-no-augmentation}
    claims:
      - {text: Revision helps on MED, score: med.accuracy, higher: frozen, lower: frozen-no-revision}
      - {text: Revision helps on MoNLI, score: monli.accuracy, higher: frozen, lower: frozen-no-revision}
      - {text: Revision helps on the 2-hop set, score: two_hop.accuracy, higher: frozen, lower: frozen-no-revision}
      - {text: Knowledge helps on MoNLI, score: monli.accuracy, higher: frozen, lower: frozen-no-knowledge}
      - {text: Knowledge helps on the 2-hop set, score: two_hop.accuracy, higher: frozen, lower: frozen-no-knowledge}
      - {text: Rule ① helps on MED, score: med.accuracy, higher: frozen, lower: frozen-no-rule-1}
      - {text: Augmentation helps on MED, score: med.accuracy, higher: frozen, lower: frozen-no-augmentation}

  - title: "Table 7: systematicity"
    text: >-
      We [generate this set](reference/training.md#the-systematicity-set) with our own words, so the figures are
      not on the paper's data. The last two columns put an adverb or a prepositional phrase before both
      sentences. These runs have batches of 32, raw states, one program a pair and proposals for chunks with no
      partner: see [the settings](reference/training.md#settings-that-the-paper-does-not-give).
    source: gpt2 and bert-base, 3,270 pairs
    columns:
      Train: systematicity_train.accuracy
      Test: systematicity_test.accuracy
      Adverb: systematicity_test_adverb.accuracy
      Phrase: systematicity_test_preposition.accuracy
    rows:
      - {label: BERT classifier, run: systematicity-bert, published: [100.0, 69.2, 50.8, 49.3]}
      - {label: BERT classifier with polarity, run: systematicity-bert-polarity, published: [100.0, 65.4, 51.4, 52.7]}
      - {label: GPT-2 classifier, run: systematicity-classifier, published: [100.0, 25.6, 35.6, 35.4]}
      - {label: GPT-2 classifier with polarity, run: systematicity-classifier-polarity, published: [100.0, 28.1, 35.1, 39.6]}
      - {label: Without revision, run: systematicity-no-revision, published: [91.3, 79.3, 57.1, 54.0]}
      - {label: Full model, run: systematicity, published: [98.4, 95.1, 61.0, 61.5]}
    claims:
      - {text: Revision helps, score: systematicity_test.accuracy, higher: systematicity, lower: systematicity-no-revision}

  - title: "Table 8: explanations"
    text: >-
      The first four columns score rationales against e-SNLI's highlights, with the authors' filter,
      which drops function words and the premise's words from the prediction. The fifth is without
      it. The paper's human evaluation is not repeated.
    source: gpt2 and bert-base, 550k pairs
    columns:
      IOU: esnli_test.iou
      Precision: esnli_test.precision
      Recall: esnli_test.recall
      F1: esnli_test.f1
      Unfiltered IOU: esnli_test.unfiltered_iou
      2-hop states: two_hop.state_accuracy
    rows:
      - {label: Lei et al. (2016), published: [42, 37, 46, 41, null, null]}
      - {label: Feng et al. (2020), published: [27, 21, 35, 26, null, 44]}
      - {label: Full model (B0), run: full, published: [44, 58, 49, 53, null, 52]}
      - {label: Without knowledge (B1), run: no-knowledge, published: [41, 53, 45, 48, null, 44]}
      - {label: Without revision (B2), run: no-revision, published: [40, 52, 43, 47, null, 43]}
      - {label: "Full model, fewer pairs", run: full, encoder: all-MiniLM-L6-v2, pairs: 6000}
      - {label: Without augmentation (B3), run: no-augmentation, encoder: all-MiniLM-L6-v2, published: [44, 57, 48, 52, null, 51]}
      - {label: BERT encoder (B4), run: bert, published: [14, 20, 15, 17, null, 28]}
      - {label: Reading ahead, run: bidirectional}
    claims:
      - {text: Knowledge improves rationales, score: esnli_test.iou, higher: full, lower: no-knowledge}
      - {text: Knowledge improves the states, score: two_hop.state_accuracy, higher: full, lower: no-knowledge}
      - {text: Bidirectional attention harms rationales, score: esnli_test.iou, higher: full, lower: bidirectional}
