# Claims that people labelled, for the heads of `check`. The format is that of manifest.yml.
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
    url: https://raw.githubusercontent.com/salesforce/factualNLG/0da1dfa62c783218d26208c1796d3a2605bec745/data/summedits/summedits_samsum.json
    files: {summedits/summedits_samsum.json.gz: null}
  - credit: SummEdits, Laban et al. 2023, Apache-2.0
    url: https://raw.githubusercontent.com/salesforce/factualNLG/0da1dfa62c783218d26208c1796d3a2605bec745/data/summedits/summedits_scitldr.json
    files: {summedits/summedits_scitldr.json.gz: null}
  - credit: ContractNLI, Koreeda and Manning 2021, CC BY 4.0
    url: https://raw.githubusercontent.com/stanfordnlp/contract-nli/eced6528dd3c1d14d73f9a87df8f7bdbc03126f9/resources/contract-nli.zip
    files: {contractnli/dev.json.gz: contract-nli/dev.json}
