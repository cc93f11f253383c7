# Claims that people labelled, for the adapters and the heads of `check`.
# The format is that of manifest.yml.
# A source without a checksum is pinned by the commit in its address.
format: 1
sources:
  - credit: RAGTruth, Niu et al. 2024, MIT; the sample in Vectara's FaithJudge
    url: https://raw.githubusercontent.com/vectara/FaithJudge/ca35eb45d0d32cffd5ddc2d6513c4e8342cb9f5d/eval_data/ragtruth_summary.jsonl
    files: {ragtruth/ragtruth_summary.jsonl.gz: null}
  - credit: RAGTruth, Niu et al. 2024, MIT; the sample in Vectara's FaithJudge
    url: https://raw.githubusercontent.com/vectara/FaithJudge/ca35eb45d0d32cffd5ddc2d6513c4e8342cb9f5d/eval_data/ragtruth_qa.jsonl
    files: {ragtruth/ragtruth_qa.jsonl.gz: null}
  - credit: RAGTruth, Niu et al. 2024, MIT; the sample in Vectara's FaithJudge
    url: https://raw.githubusercontent.com/vectara/FaithJudge/ca35eb45d0d32cffd5ddc2d6513c4e8342cb9f5d/eval_data/ragtruth_data2txt.jsonl
    files: {ragtruth/ragtruth_data2txt.jsonl.gz: null}
  - credit: WiCE, Kamoi et al. 2023, ODC-BY
    url: https://raw.githubusercontent.com/ryokamoi/wice/ddeb6c183665e2a20c5f03c5aa07f03888b9870f/data/entailment_retrieval/claim/dev.jsonl
    sha256: 67531ca79bde4c81d3752fb69d9cb0d3d6763de5c3028f548b83ef053a6f8042
    files: {wice/claim_dev.jsonl.gz: null}
  - credit: WiCE, Kamoi et al. 2023, ODC-BY
    url: https://raw.githubusercontent.com/ryokamoi/wice/ddeb6c183665e2a20c5f03c5aa07f03888b9870f/data/non_supported_tokens/train.jsonl
    sha256: 04591c07fdeead5a3962579084bc319b3292fdb9e8704ccd7daf842c2e026be7
    files: {wice/tokens_train.jsonl.gz: null}
  - credit: WiCE, Kamoi et al. 2023, ODC-BY
    url: https://raw.githubusercontent.com/ryokamoi/wice/ddeb6c183665e2a20c5f03c5aa07f03888b9870f/data/non_supported_tokens/dev.jsonl
    sha256: 1210abca2f258281e49e98fe2546f0db9037dabca392fc4fb63eb067021eb39e
    files: {wice/tokens_dev.jsonl.gz: null}
  - credit: SummEdits, Laban et al. 2023, Apache-2.0
    url: https://raw.githubusercontent.com/salesforce/factualNLG/0da1dfa62c783218d26208c1796d3a2605bec745/data/summedits/summedits_ectsum.json
    files: {summedits/summedits_ectsum.json.gz: null}
  - credit: SummEdits, Laban et al. 2023, Apache-2.0
    url: https://raw.githubusercontent.com/salesforce/factualNLG/0da1dfa62c783218d26208c1796d3a2605bec745/data/summedits/summedits_news.json
    files: {summedits/summedits_news.json.gz: null}
  - credit: SummEdits, Laban et al. 2023, Apache-2.0
    url: https://raw.githubusercontent.com/salesforce/factualNLG/0da1dfa62c783218d26208c1796d3a2605bec745/data/summedits/summedits_podcast.json
    files: {summedits/summedits_podcast.json.gz: null}
  - credit: SummEdits, Laban et al. 2023, Apache-2.0
    url: https://raw.githubusercontent.com/salesforce/factualNLG/0da1dfa62c783218d26208c1796d3a2605bec745/data/summedits/summedits_qmsumm.json
    files: {summedits/summedits_qmsumm.json.gz: null}
  - credit: SummEdits, Laban et al. 2023, Apache-2.0
    url: https://raw.githubusercontent.com/salesforce/factualNLG/0da1dfa62c783218d26208c1796d3a2605bec745/data/summedits/summedits_sales_call.json
    files: {summedits/summedits_sales_call.json.gz: null}
  - credit: SummEdits, Laban et al. 2023, Apache-2.0
    url: https://raw.githubusercontent.com/salesforce/factualNLG/0da1dfa62c783218d26208c1796d3a2605bec745/data/summedits/summedits_sales_email.json
    files: {summedits/summedits_sales_email.json.gz: null}
  - credit: SummEdits, Laban et al. 2023, Apache-2.0
    url: https://raw.githubusercontent.com/salesforce/factualNLG/0da1dfa62c783218d26208c1796d3a2605bec745/data/summedits/summedits_scitldr.json
    files: {summedits/summedits_scitldr.json.gz: null}
  - credit: ContractNLI, Koreeda and Manning 2021, CC BY 4.0
    url: https://raw.githubusercontent.com/stanfordnlp/contract-nli/eced6528dd3c1d14d73f9a87df8f7bdbc03126f9/resources/contract-nli.zip
    files: {contractnli/dev.json.gz: contract-nli/dev.json}
  - credit: CondaQA, Ravichander et al. 2022, Apache-2.0
    url: https://raw.githubusercontent.com/AbhilashaRavichander/CondaQA/bd4857f1f2819937f1505925ad8c809544e8e5ef/data/few-shot/test_splits/conda_fewshot_test_1.json
    files: {condaqa/conda_fewshot_test_1.json.gz: null}
  - credit: CondaQA, Ravichander et al. 2022, Apache-2.0
    url: https://raw.githubusercontent.com/AbhilashaRavichander/CondaQA/bd4857f1f2819937f1505925ad8c809544e8e5ef/data/few-shot/test_splits/conda_fewshot_test_2.json
    files: {condaqa/conda_fewshot_test_2.json.gz: null}
  - credit: CondaQA, Ravichander et al. 2022, Apache-2.0
    url: https://raw.githubusercontent.com/AbhilashaRavichander/CondaQA/bd4857f1f2819937f1505925ad8c809544e8e5ef/data/few-shot/test_splits/conda_fewshot_test_3.json
    files: {condaqa/conda_fewshot_test_3.json.gz: null}
  - credit: CondaQA, Ravichander et al. 2022, Apache-2.0
    url: https://raw.githubusercontent.com/AbhilashaRavichander/CondaQA/bd4857f1f2819937f1505925ad8c809544e8e5ef/data/few-shot/test_splits/conda_fewshot_test_4.json
    files: {condaqa/conda_fewshot_test_4.json.gz: null}
  - credit: OR-ShARC, Saeidi et al. 2018 and Gao et al. 2021, CC BY-SA 3.0
    url: https://github.com/Yifan-Gao/open_retrieval_conversational_machine_reading/tree/309c4ea3a7cc4c7a815d7f46292d91fc9a0de581
    by_hand: gzip its id2snippet.json, and its dev questions as JSON Lines.
    files: {orsharc/id2snippet.json.gz: null, orsharc/dev.json.gz: null}
  - credit: InfoTabs, Gupta et al. 2020, Apache-2.0
    url: https://github.com/infotabs/infotabs/tree/34e7dc0900a0d861ad62be3d7371d8eb0aace4fe
    by_hand: gzip the train and dev files, and one JSON object with each file of data/tables/json under its id.
    files: {infotabs/infotabs_train.tsv.gz: null, infotabs/infotabs_dev.tsv.gz: null, infotabs/tables.json.gz: null}
  - credit: Check-COVID, Wang et al. 2023, MIT
    url: https://github.com/posuer/Check-COVID/tree/3ae70f8cac4df13a3ce56878e20d8e76790e422d
    by_hand: gzip the train and dev claims and the corpus of abstracts.
    files: {checkcovid/train.json.gz: null, checkcovid/dev.json.gz: null, checkcovid/corpus.json.gz: null}
  - credit: Schema-Guided Dialogue, Rastogi et al. 2020, CC BY-SA 4.0
    url: https://github.com/google-research-datasets/dstc8-schema-guided-dialogue/tree/e852981ae34990f4358979625854259302feaa78
    by_hand: gzip one JSON list with every 16th dialogue of train/dialogues_*.json.
    files: {sgd/train_sample.json.gz: null}
  - credit: QED, Lamm et al. 2021, text CC BY-SA
    url: https://raw.githubusercontent.com/google-research-datasets/QED/2492920337122918bbfc7d12c1268b9af796c6cf/qed-dev.jsonlines
    files: {qed/qed-dev.jsonlines.gz: null}
  - credit: BEGIN, Dziri et al. 2022, CC BY 4.0
    url: https://raw.githubusercontent.com/google/BEGIN-dataset/6e65f0d5a1ed1b9574643a7640ff1678d4e979b5/wow/begin_dev_wow.tsv
    files: {begin/begin_dev_wow.tsv.gz: null}
  - credit: BEGIN, Dziri et al. 2022, CC BY 4.0
    url: https://raw.githubusercontent.com/google/BEGIN-dataset/6e65f0d5a1ed1b9574643a7640ff1678d4e979b5/cmu-dog/begin_dev_cmu.tsv
    files: {begin/begin_dev_cmu.tsv.gz: null}
