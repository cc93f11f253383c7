# The public corpora. scripts/workflow/fetch.py puts each file under assets/ by its key in `files`, whose
# value is the member of the zip archive (null where the download is the file itself).
format: 1
sources:
  - credit: SNLI, Bowman et al. 2015, CC BY-SA 4.0
    url: https://nlp.stanford.edu/projects/snli/snli_1.0.zip
    sha256: afb3d70a5af5d8de0d9d81e2637e0fb8c22d1235c2749d83125ca43dab0dbd3e
    files:
      snli/snli_1.0_train.jsonl.gz: snli_1.0/snli_1.0_train.jsonl
      snli/snli_1.0_dev.jsonl.gz: snli_1.0/snli_1.0_dev.jsonl
      snli/snli_1.0_test.jsonl.gz: snli_1.0/snli_1.0_test.jsonl
  - credit: MultiNLI, Williams et al. 2018
    url: https://cims.nyu.edu/~sbowman/multinli/multinli_1.0.zip
    sha256: 049f507b9e36b1fcb756cfd5aeb3b7a0cfcb84bf023793652987f7e7e0957822
    files:
      mnli/multinli_1.0_train.jsonl.gz: multinli_1.0/multinli_1.0_train.jsonl
      mnli/multinli_1.0_dev_matched.jsonl.gz: multinli_1.0/multinli_1.0_dev_matched.jsonl
      mnli/multinli_1.0_dev_mismatched.jsonl.gz: multinli_1.0/multinli_1.0_dev_mismatched.jsonl
  - credit: e-SNLI, Camburu et al. 2018
    url: https://raw.githubusercontent.com/OanaMariaCamburu/e-SNLI/master/dataset/esnli_dev.csv
    sha256: d7a656d196eea18fd827d6f5486b00f5d4cf469dbf13a252cc211495a186bcb4
    files: {esnli/esnli_dev.csv: null}
  - credit: e-SNLI, Camburu et al. 2018
    url: https://raw.githubusercontent.com/OanaMariaCamburu/e-SNLI/master/dataset/esnli_test.csv
    sha256: 9269aa8075dbfed0fa8a5012eb2ac9c18a92be139671f05df897f69092592927
    files: {esnli/esnli_test.csv: null}
  - credit: Phrase annotations, Wu et al. and their three annotators
    url: https://raw.githubusercontent.com/MANGA-UOFA/EPR/1af32119f835ff85c9ad6b27880ddf36c2171a6e/text_file/snli_annotation/annotator1_snli.jsonl
    sha256: c8de2fb5c843e8d4f392a441affd323fb46a4642d466799c789c4b69c2ec223d
    files: {phrases/annotator1_snli.jsonl: null}
  - credit: Phrase annotations, Wu et al. and their three annotators
    url: https://raw.githubusercontent.com/MANGA-UOFA/EPR/1af32119f835ff85c9ad6b27880ddf36c2171a6e/text_file/snli_annotation/annotator2_snli.jsonl
    sha256: a574ee3576aaad0b495ea9d30fc4ee047e8e48ddd89fb1e175465aa543b0b3f9
    files: {phrases/annotator2_snli.jsonl: null}
  - credit: Phrase annotations, Wu et al. and their three annotators
    url: https://raw.githubusercontent.com/MANGA-UOFA/EPR/1af32119f835ff85c9ad6b27880ddf36c2171a6e/text_file/snli_annotation/annotator3_snli.jsonl
    sha256: 23e3f35515235a35a71d0d1223e2db5f14ade4b637abb618eb8c206c09c2c5d0
    files: {phrases/annotator3_snli.jsonl: null}
  # A source without a checksum is pinned by the commit in its address.
  - credit: Phrase annotations, Wu et al. and their three annotators
    url: https://raw.githubusercontent.com/MANGA-UOFA/EPR/1af32119f835ff85c9ad6b27880ddf36c2171a6e/text_file/mnli_annotation/annotator1_mnli_matched.jsonl
    optional: true
    files: {phrases/annotator1_mnli_matched.jsonl: null}
  - credit: Phrase annotations, Wu et al. and their three annotators
    url: https://raw.githubusercontent.com/MANGA-UOFA/EPR/1af32119f835ff85c9ad6b27880ddf36c2171a6e/text_file/mnli_annotation/annotator2_mnli_matched.jsonl
    optional: true
    files: {phrases/annotator2_mnli_matched.jsonl: null}
  - credit: Phrase annotations, Wu et al. and their three annotators
    url: https://raw.githubusercontent.com/MANGA-UOFA/EPR/1af32119f835ff85c9ad6b27880ddf36c2171a6e/text_file/mnli_annotation/annotator3_mnli_matched.jsonl
    optional: true
    files: {phrases/annotator3_mnli_matched.jsonl: null}
  - credit: HELP, Yanaka et al. 2019, CC BY-SA 4.0
    url: https://raw.githubusercontent.com/verypluming/HELP/3ee5c298d48549704629a3687ccd8a00168281b8/output_en/pmb_train_v1.0.tsv
    columns: [ori_sentence, new_sentence]
    files: {help/help.jsonl.gz: null}
  - credit: MED, Yanaka et al. 2019, CC BY-SA 4.0
    url: https://raw.githubusercontent.com/verypluming/MED/860ba36ce95ecba9f1ebe348d3d8cf1b3cba435a/MED.tsv
    sha256: 644d4ffc16fffabb42ab3b7b087074794cefe4c434c7f852b998f209f295d74a
    files: {med/MED.tsv: null}
  - credit: MoNLI, Geiger et al. 2020
    url: https://raw.githubusercontent.com/atticusg/MoNLI/5bf388ad669a28500c1d46dba3b7d665d62b0536/pmonli.jsonl
    sha256: a5b5d8e1c683c874ed3d68c0fffb74ba37010db4f2bcf0983f0d1a60e2faf72f
    files: {monli/pmonli.jsonl: null}
  - credit: MoNLI, Geiger et al. 2020
    url: https://raw.githubusercontent.com/atticusg/MoNLI/5bf388ad669a28500c1d46dba3b7d665d62b0536/nmonli_train.jsonl
    sha256: c6fd6766fd21d6fb89337ddd821bd39f0c7a6004b141f89aca4f8c2bf9d27fe5
    files: {monli/nmonli_train.jsonl: null}
  - credit: MoNLI, Geiger et al. 2020
    url: https://raw.githubusercontent.com/atticusg/MoNLI/5bf388ad669a28500c1d46dba3b7d665d62b0536/nmonli_test.jsonl
    sha256: f7bdb98d2e16b19aaa436b4d2165afab2420a776ed6f19f6ed12f14448be8ff3
    files: {monli/nmonli_test.jsonl: null}
  - credit: Natural logic 2-hop, Feng et al. 2020
    url: https://raw.githubusercontent.com/feng-yufei/Neural-Natural-Logic/12e3977e4721ddc0193a7ef66eea54556768abfc/preprocess/med_2hop.tsv
    sha256: c89b1073c052cfd500943e6431ea29856751798c8af7eadab21146c54510b93a
    files: {natlog2hop/med_2hop.tsv: null}
  - credit: MSR RTE2 word alignments, Brockett 2007; as converted for Jacana
    url: https://raw.githubusercontent.com/xuchen/jacana/5e9464acebc7bf423d352477c55ff5fa063b0f03/alignment-data/msr/converted/RTE2_dev_M.align.json
    files: {alignments/RTE2_dev_M.align.json.gz: null}
  - credit: Edinburgh++ word alignments, Cohn et al. 2008 and Thadani et al. 2012, Apache-2.0
    url: https://raw.githubusercontent.com/xuchen/jacana/5e9464acebc7bf423d352477c55ff5fa063b0f03/alignment-data/edinburgh/gold.train.sure.json
    files: {alignments/edinburgh.train.sure.json.gz: null}
  - credit: Counterfactual SNLI, Kaushik et al. 2020, Apache-2.0
    url: https://raw.githubusercontent.com/acmi-lab/counterfactually-augmented-data/6f232a1d2a11462a30ce08fb4825b734ab30828e/NLI/original/train.tsv
    files: {counterfactual/original_train.tsv.gz: null}
  - credit: Counterfactual SNLI, Kaushik et al. 2020, Apache-2.0
    url: https://raw.githubusercontent.com/acmi-lab/counterfactually-augmented-data/6f232a1d2a11462a30ce08fb4825b734ab30828e/NLI/original/dev.tsv
    files: {counterfactual/original_dev.tsv.gz: null}
  - credit: Counterfactual SNLI, Kaushik et al. 2020, Apache-2.0
    url: https://raw.githubusercontent.com/acmi-lab/counterfactually-augmented-data/6f232a1d2a11462a30ce08fb4825b734ab30828e/NLI/revised_hypothesis/train.tsv
    files: {counterfactual/revised_hypothesis_train.tsv.gz: null}
  - credit: Counterfactual SNLI, Kaushik et al. 2020, Apache-2.0
    url: https://raw.githubusercontent.com/acmi-lab/counterfactually-augmented-data/6f232a1d2a11462a30ce08fb4825b734ab30828e/NLI/revised_hypothesis/dev.tsv
    files: {counterfactual/revised_hypothesis_dev.tsv.gz: null}
  - credit: Negation benchmarks, Hossain et al. 2020, MIT
    url: https://raw.githubusercontent.com/mosharafhossain/negation-and-nli/e7848fb621c32ec43511a5bfc406fc9208baf4f8/data/new_benchmarks/clean_data/RTE.txt
    files: {negation/RTE.txt.gz: null}
  - credit: Negation benchmarks, Hossain et al. 2020, MIT
    url: https://raw.githubusercontent.com/mosharafhossain/negation-and-nli/e7848fb621c32ec43511a5bfc406fc9208baf4f8/data/new_benchmarks/clean_data/SNLI.txt
    files: {negation/SNLI.txt.gz: null}
  - credit: ConjNLI, Saha et al. 2020, MIT
    url: https://raw.githubusercontent.com/swarnaHub/ConjNLI/10e0515c0d1777651b5084d9cca4664ead8162a4/data/NLI/conj_dev.tsv
    files: {conjnli/conj_dev.tsv: null}
  - credit: Requirement pairs, Malik et al.; no licence stated, so for measuring only
    url: https://github.com/garima2751/TF_CDN/tree/745c4b317aec389dc6552a448a777904888eecd3
    by_hand: gzip the three files of Data/ with these names.
    optional: true
    files: {requirements/uav_clean_pairs.csv.gz: null, requirements/pure_clean_pairs.csv.gz: null, requirements/open_coss_clean_pairs.csv.gz: null}
