// Opening a PDF, Word, HTML or text file. The server reads it as the command does.
import { $, request } from "./common.js";

/** The text of the file that the user picks, or null if they pick none. */
export async function chooseDocument(onChosen) {
  const input = $("#file");
  input.value = "";
  await new Promise((resolve) => {
    input.onchange = input.oncancel = resolve;
    input.click();
  });
  const [file] = input.files;
  if (!file) return null;
  const largest = Number(input.dataset.largest);
  if (file.size > largest) {
    throw new Error(`This file is over ${largest / 1e6} MB. The epr command reads larger ones.`);
  }
  onChosen();
  const body = { name: file.name, content: await base64(file) };
  return (await request("POST", "view/document", body)).text;
}

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error("the file cannot be read"));
    reader.readAsDataURL(file);
  });
}
