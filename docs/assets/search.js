// Puts a term's teaching section and API entry before the theme's full-text search results.
// kmlearn/site/pages/cross_references.py embeds the terms in each page.

const SITE_URL = new URL("../", import.meta.url);
const MIN_PREFIX_LENGTH = 4;
const TOP_SCORE = 1e15; // On Enter, the theme opens the result with the highest score.
const FILLER_WORDS = /\b(what is|the|algorithm|method|clustering|index|coefficient|score|distance|function)\b/g;

/** Return a key that is equal for "km.kmeanspp()" and "K-Means++", or "Lloyd's" and "lloyd". */
function normalizeTerm(term) {
  return term
    .toLowerCase()
    .replace(/^\s*(km|kmlearn)\.|['’]s\b/g, "")
    .replaceAll("++", "pp")
    .replace(/s\b|[^\p{L}\p{N}]/gu, "")
    .replaceAll("iz", "is")
    .replaceAll("centre", "center");
}

/** Return the result indices of the term in `terms` that best matches `query`. */
function findResultIndices(terms, query) {
  const removeFiller = (text) => text.toLowerCase().replace(FILLER_WORDS, "");
  const [key, shortKey] = [query, removeFiller(query)].map(normalizeTerm);
  const match =
    terms.find(([term]) => key && normalizeTerm(term) === key) ??
    terms.find(([term]) => shortKey && normalizeTerm(removeFiller(term)) === shortKey) ??
    terms.find(([term]) => key.length >= MIN_PREFIX_LENGTH && normalizeTerm(term).startsWith(key));
  return match?.slice(1) ?? [];
}

function renderResult([path, title, context], rank) {
  const item = document.createElement("li");
  item.className = "md-search-result__item";
  item.innerHTML = `<a class="md-search-result__link" tabindex="-1">
    <article class="md-search-result__article md-typeset" data-md-score="${TOP_SCORE - rank}">
      <div class="md-search-result__icon md-icon"></div><h1></h1><p></p>
    </article></a>`;
  item.querySelector("a").href = new URL(path, SITE_URL);
  item.querySelector("h1").textContent = title;
  item.querySelector("p").textContent = context;
  return item;
}

function installBestMatches({ results, terms }) {
  const input = document.querySelector(".md-search__input");
  const fullTextList = document.querySelector(".md-search-result__list");
  const list = document.createElement("ol");
  list.className = "md-search-result__list km-best-matches";
  fullTextList.before(list);

  function hideDuplicates() {
    const urls = Array.from(list.querySelectorAll("a"), (link) => link.href);
    for (const link of fullTextList.querySelectorAll("a")) {
      // A link without a fragment is the heading of a page's group of results.
      if (link.hash && urls.includes(link.href)) link.remove();
    }
  }

  function renderBestMatches() {
    const indices = findResultIndices(terms, input.value);
    list.replaceChildren(...indices.map((index, rank) => renderResult(results[index], rank)));
  }

  for (const type of ["input", "focus"]) input.addEventListener(type, renderBestMatches);
  new MutationObserver(hideDuplicates).observe(fullTextList, { childList: true });
  if (input.value) renderBestMatches(); // The URL had a query, as in ?q=inertia.
}

const termsElement = document.getElementById("km-search-terms");
if (termsElement) installBestMatches(JSON.parse(termsElement.textContent));
