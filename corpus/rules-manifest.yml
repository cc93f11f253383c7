# Rules and edits that people labelled, to measure `conflicts` and `compare`. No weights learn from
# these. The format is that of manifest.yml, and each source is pinned by the commit in its address.
format: 1
sources:
  - credit: Requirement conflicts, Malik et al., no licence stated
    url: https://raw.githubusercontent.com/garima2751/TF_CDN/745c4b317aec389dc6552a448a777904888eecd3/Data/uav_clean_pairs.csv
    files: {requirements/uav_clean_pairs.csv.gz: null}
  - credit: Requirement conflicts, Malik et al., no licence stated
    url: https://raw.githubusercontent.com/garima2751/TF_CDN/745c4b317aec389dc6552a448a777904888eecd3/Data/pure_clean_pairs.csv
    files: {requirements/pure_clean_pairs.csv.gz: null}
  - credit: Requirement conflicts, Malik et al., no licence stated
    url: https://raw.githubusercontent.com/garima2751/TF_CDN/745c4b317aec389dc6552a448a777904888eecd3/Data/open_coss_clean_pairs.csv
    files: {requirements/open_coss_clean_pairs.csv.gz: null}
  - credit: arXivEdits, Jiang et al. 2022, no licence stated
    url: https://raw.githubusercontent.com/chaojiang06/arXivEdits/113913d68522c1c8428d8e191d5c9bed633da6ce/data/edits/train.json
    files: {arxivedits/train.json.gz: null}
  - credit: arXivEdits, Jiang et al. 2022, no licence stated
    url: https://raw.githubusercontent.com/chaojiang06/arXivEdits/113913d68522c1c8428d8e191d5c9bed633da6ce/data/edits/dev.json
    files: {arxivedits/dev.json.gz: null}
  - credit: CondaQA, Ravichander et al. 2022, Apache-2.0
    url: https://raw.githubusercontent.com/AbhilashaRavichander/CondaQA/bd4857f1f2819937f1505925ad8c809544e8e5ef/data/few-shot/test_splits/conda_fewshot_test_5.json
    files: {condaqa/conda_fewshot_test_5.json.gz: null}
