# The thesis's tables: its figures, and the runs of thesis-runs.yml that go beside them.
format: 1
workflow: thesis
title: Explainable phrasal reasoning
text: >-
  The tables are numbered as in Zijun Wu's thesis. Accuracy is on the SNLI test set unless a table
  says otherwise. F_E, F_C and F_N score the phrases labelled entailment, contradiction and neutral
  against three human annotators on 100 test pairs. F_UP and F_UH score the unaligned phrases of
  the premise and the hypothesis. GM and AM are the geometric and arithmetic means of those scores.
  So few pairs give AM a margin of about 5 points, and a smaller gap between two models may be chance.
  With fewer pairs, the thesis's rate of 5e-5 leaves a model undertrained, so our rows use a higher one.

headlines:
  - {text: "SNLI accuracy, frozen concat", run: concat, score: snli_test.accuracy, published: 84.53}
  - {text: "SNLI accuracy, frozen local", run: local, score: snli_test.accuracy, published: 76.33}
  - {text: "Mean phrase F, frozen concat", run: concat, score: snli_phrases.AM, published: 56.04}
  - {text: "Mean phrase F, frozen local", run: local, score: snli_phrases.AM, published: 58.98}
  - {text: "Fuzzy induction finds better phrase labels than STP, which copies the sentence's", score: snli_phrases.AM, higher: concat, lower: stp}
  - {text: It is also more accurate, score: snli_test.accuracy, higher: concat, lower: stp}
  - {text: It finds better phrase labels than their mean does, score: snli_phrases.AM, higher: concat, lower: mean-induction-concat}
  - {text: Context makes the verdicts more accurate, score: snli_test.accuracy, higher: concat, lower: local}
  - {text: Phrases read alone get better labels, score: snli_phrases.AM, higher: local, lower: concat}
  - {text: Fine-tuning is more accurate, score: snli_test.accuracy, higher: concat-finetuned, lower: concat}

tables:
  - title: "Table 4.3: SNLI annotation statistics"
    text: >-
      The lower bound gives one label to every word. The released annotations do not give the
      published figures exactly.
    columns: {E: E, C: C, N: N, UP: UP, UH: UH}
    rows:
      - {label: Pairs with the label (%), run: annotations, set: snli_existence, published: [92.33, 29.67, 29.67, 70.00, 32.67]}
      - {label: Words (count), run: annotations, set: snli_words, published: [446.17, 100.83, 112.33, 538, 108]}
      - {label: Words (%), run: annotations, set: snli_share, published: [34.18, 7.72, 8.61, 41.22, 8.27]}
      - {label: Lower bound (F), run: annotations, set: snli_lower_bound, published: [63.07, 18.55, 21.41, 56.43, 24.31]}
      - {label: Human (F), run: annotations, set: snli_human, published: [84.71, 71.01, 55.12, 82.46, 61.80]}

  - title: Chunking and alignment alone
    text: These two scores need no training. The first 50 annotated pairs are our dev set for phrases.
    columns: {F_UP: UP, F_UH: UH}
    rows:
      - {label: All 100 pairs, run: alignment, set: snli_phrases, published: [76.61, 51.80], source: all-mpnet-base-v2}
      - {label: First 50 (dev), run: alignment, set: snli_phrases_first}
      - {label: Last 50, run: alignment, set: snli_phrases_second}
      - {label: "MNLI matched, 60 pairs", run: mnli-alignment, set: mnli_phrases, published: [64.32, 37.57], source: all-mpnet-base-v2}

  - title: "Table 4.4: main results"
    source: all-mpnet-base-v2, 550k pairs
    columns: &snli
      Accuracy: snli_test.accuracy
      F_E: snli_phrases.E
      F_C: snli_phrases.C
      F_N: snli_phrases.N
      F_UP: snli_phrases.UP
      F_UH: snli_phrases.UH
      GM: snli_phrases.GM
      AM: snli_phrases.AM
    rows:
      - {label: Human, published: [null, 84.71, 71.01, 55.12, 82.46, 61.80, 70.07, 71.02]}
      - {label: Mahabadi et al., published: [85.1, null, null, null, null, null, null, null]}
      - {label: LSTM, published: [86.1, null, null, null, null, null, null, null]}
      - {label: Fine-tuned Transformer, published: [89.9, null, null, null, null, null, null, null]}
      - {label: NNL, published: [79.91, 62.72, 17.49, 1.50, 66.22, 0.00, 0.00, 29.59]}
      - {label: STP, run: stp, published: [81.44, 71.34, 36.84, 31.09, 76.61, 51.80, 50.37, 53.54]}
      - {label: "Local, frozen", run: local, published: &local [76.33, 83.11, 38.73, 44.63, 76.61, 51.80, 56.39, 58.98]}
      - {label: "Local, fine-tuned", run: local-finetuned, published: [79.36, 82.44, 44.10, 44.69, 76.61, 51.80, 57.77, 59.93]}
      - {label: "Global, frozen", run: global, published: &global [84.03, 70.84, 35.12, 36.37, 76.61, 51.80, 51.41, 54.15]}
      - {label: "Global, fine-tuned", run: global-finetuned}
      - {label: "Concat, frozen", run: concat, published: &concat [84.53, 73.29, 37.95, 40.56, 76.61, 51.80, 53.73, 56.04]}
      - {label: "Concat, fine-tuned", run: concat-finetuned, published: [87.56, 69.91, 39.97, 43.31, 76.61, 51.80, 54.46, 56.32]}
    claims:
      - {text: Fine-tuning is more accurate (local), score: snli_test.accuracy, higher: local-finetuned, lower: local}
      - {text: Fine-tuning is more accurate (global), score: snli_test.accuracy, higher: global-finetuned, lower: global}

  - title: Frozen concat, by the size of the training set
    text: >-
      From 30,000 pairs on, each doubling adds about 1.3 points of accuracy. If that went on, 550,000 pairs
      would give about 83.7. The phrase scores show no trend.
    source: all-mpnet-base-v2, 550k pairs
    columns: {Accuracy: snli_test.accuracy, AM: snli_phrases.AM, "AM, first 50 (dev)": snli_phrases_first.AM, "AM, last 50": snli_phrases_second.AM}
    rows:
      - {label: "10,000", run: concat, encoder: &mpnet all-mpnet-base-v2, pairs: 10000}
      - {label: "30,000", run: concat, encoder: *mpnet, pairs: 30000}
      - {label: "175,336", run: concat, encoder: *mpnet, pairs: 175336}
      - {label: "550,000", published: [84.53, 56.04, null, null]}

  - title: "Table 4.5: ablations, with a frozen encoder"
    source: all-mpnet-base-v2, 550k pairs
    equal_conditions: true
    columns: *snli
    rows:
      - {label: "Full model, local", run: local, published: *local}
      - {label: "Full model, global", run: global, published: *global}
      - {label: "Full model, concat", run: concat, published: *concat}
      - {label: "Random chunker, local", run: random-chunker-local, published: [72.44, 63.21, 22.65, 32.04, 65.94, 36.13, 40.53, 43.99]}
      - {label: "Random chunker, global", run: random-chunker-global, published: [82.81, 58.09, 30.64, 27.49, 65.94, 36.13, 41.05, 43.66]}
      - {label: "Random chunker, concat", run: random-chunker-concat, published: [83.09, 58.75, 32.41, 31.14, 65.94, 36.13, 42.66, 44.87]}
      - {label: "Random aligner, local", run: random-aligner-local, published: [68.52, 59.32, 21.79, 26.20, 51.43, 16.50, 31.02, 35.05]}
      - {label: "Random aligner, global", run: random-aligner-global, published: [81.99, 53.85, 35.10, 31.39, 51.43, 16.50, 34.71, 37.66]}
      - {label: "Random aligner, concat", run: random-aligner-concat, published: [82.49, 57.22, 34.83, 30.91, 51.43, 16.50, 34.97, 38.18]}
      - {label: "Mean induction, local", run: mean-induction-local, published: [79.61, 77.38, 37.14, 36.13, 76.61, 51.80, 52.84, 55.81]}
      - {label: "Mean induction, global", run: mean-induction-global, published: [83.82, 55.08, 29.92, 24.70, 76.61, 51.80, 43.82, 47.62]}
      - {label: "Mean induction, concat", run: mean-induction-concat, published: [84.96, 57.12, 31.93, 31.41, 76.61, 51.80, 46.92, 49.77]}
    claims:
      - {text: Mean induction has a higher AM than the random chunker (concat), score: snli_phrases.AM, higher: mean-induction-concat, lower: random-chunker-concat}
      - {text: The random chunker has a higher AM than the random aligner (concat), score: snli_phrases.AM, higher: random-chunker-concat, lower: random-aligner-concat}
      - {text: The full model has a higher AM than mean induction (local), score: snli_phrases.AM, higher: local, lower: mean-induction-local}
      - {text: Mean induction has a higher AM than the random chunker (local), score: snli_phrases.AM, higher: mean-induction-local, lower: random-chunker-local}
      - {text: The random chunker has a higher AM than the random aligner (local), score: snli_phrases.AM, higher: random-chunker-local, lower: random-aligner-local}
      - {text: Mean induction is more accurate than the full model (concat), score: snli_test.accuracy, higher: mean-induction-concat, lower: concat}

  - title: "Figures 4.1 and 4.2: γ, the weight of global features in alignment"
    text: Frozen concat models. The thesis plots its figures without printing them, and chose 0.6 for the highest AM.
    columns: {Accuracy: snli_test.accuracy, F_UP: snli_phrases.UP, F_UH: snli_phrases.UH, AM: snli_phrases.AM}
    equal_conditions: true
    plot: {file: gamma.svg, x_label: γ, columns: [Accuracy, AM]}
    rows:
      - {label: "0.0", x: 0.0, run: gamma-0.0}
      - {label: "0.2", x: 0.2, run: gamma-0.2}
      - {label: "0.4", x: 0.4, run: gamma-0.4}
      - {label: "0.6", x: 0.6, run: concat}
      - {label: "0.8", x: 0.8, run: gamma-0.8}
      - {label: "1.0", x: 1.0, run: gamma-1.0}
    claims:
      - {text: 0.6 has a higher AM than 0.4, score: snli_phrases.AM, higher: concat, lower: gamma-0.4}
      - {text: 0.6 has a higher AM than 0.8, score: snli_phrases.AM, higher: concat, lower: gamma-0.8}

  - title: "Table 4.6: MNLI-matched annotation statistics"
    text: >-
      The thesis leaves neutral out for MNLI. Its counts add up to about 450 labelled words and the
      released annotations to 530, so they are not quite the same set. The mismatched annotations
      of its Table 4.7 were never released.
    columns: {E: E, C: C, UP: UP, UH: UH}
    rows:
      - {label: Pairs with the label (count), run: annotations, set: mnli_pairs, published: [42.33, 24, 29.67, 12.33]}
      - {label: Words (count), run: annotations, set: mnli_words, published: [202.67, 86.83, 133.67, 28.33]}
      - {label: Words (%), run: annotations, set: mnli_share, published: [44.89, 19.23, 29.61, 6.28]}
      - {label: Lower bound (F), run: annotations, set: mnli_lower_bound, published: [64.70, 34.98, 42.91, 12.36]}
      - {label: Human (F), run: annotations, set: mnli_human, published: [85.15, 73.44, 73.18, 46.31]}

  - title: "Table 4.8: MNLI matched"
    text: The phrase scores are on the authors' 60 annotated pairs. Our STP has a frozen encoder, so its gap to the fine-tuned model is not the supervision's alone.
    source: all-mpnet-base-v2, 393k pairs
    columns:
      Accuracy: mnli_matched.accuracy
      F_E: mnli_phrases.E
      F_C: mnli_phrases.C
      F_UP: mnli_phrases.UP
      F_UH: mnli_phrases.UH
      GM: mnli_phrases.GM
      AM: mnli_phrases.AM
    rows:
      - {label: Human, published: [null, 85.15, 73.44, 73.18, 46.31, 67.85, 69.52]}
      - {label: Mahabadi et al., published: [73.8, null, null, null, null, null, null]}
      - {label: Multi-task BiLSTM with attention, published: [72.2, null, null, null, null, null, null]}
      - {label: Fine-tuned Transformer, published: [82.1, null, null, null, null, null, null]}
      - {label: NNL, published: [61.28, 50.33, 32.00, 49.78, 0.00, 0.00, 33.03]}
      - {label: STP, run: mnli-stp, published: [64.46, 58.01, 34.79, 64.32, 37.57, 46.99, 48.67]}
      - {label: "Concat, fine-tuned", run: mnli-concat-finetuned, published: [79.65, 61.76, 52.09, 64.32, 37.57, 52.80, 53.93]}

  - title: "Table 4.9: MNLI mismatched"
    source: all-mpnet-base-v2, 393k pairs
    columns: {Accuracy: mnli_mismatched.accuracy}
    rows:
      - {label: Mahabadi et al., published: [73.7]}
      - {label: Multi-task BiLSTM with attention, published: [72.1]}
      - {label: Fine-tuned Transformer, published: [81.4]}
      - {label: NNL, published: [61.38]}
      - {label: STP, run: mnli-stp, published: [65.07]}
      - {label: "Concat, fine-tuned", run: mnli-concat-finetuned, published: [79.81]}
