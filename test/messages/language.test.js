import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkMessages } from '../../src/messages/messages.ts';

async function objection(language, text, allow) {
  const [finding] = await checkMessages('.', { language, allow }, [{ text, commit: 'abc', isMerge: false }]);
  return finding?.message;
}

const SUBJECTS = {
  English: ['en', 'Keep the discount when an item is removed', 'fix: reject expired tokens', 'Add missing tests'],
  Spanish: ['es', 'Conserva el descuento al quitar un artículo', 'fix: corrige el cálculo del envío', 'añado pruebas'],
  Portuguese: ['pt', 'Mantém o desconto ao remover um item', 'fix: correção do cálculo do frete'],
  French: ['fr', "Conserve la remise lors du retrait d'un article", 'fix: corrige le calcul des frais de port'],
  German: ['de', 'Rabatt bleibt beim Entfernen eines Artikels erhalten', 'fix: Berechnung der Kosten korrigiert'],
  Italian: ['it', 'Mantiene lo sconto quando si rimuove un articolo', 'fix: aggiunto il calcolo della spedizione'],
};

describe.each(Object.entries(SUBJECTS))('a project that commits in %s', (name, [language, ...own]) => {
  test.each(own)('accepts "%s"', async (subject) => {
    expect(await objection(language, subject)).toBeUndefined();
  });

  const foreign = Object.entries(SUBJECTS).filter(([other]) => other !== name);
  test.each(foreign)('refuses %s and names it', async (other, [, sentence]) => {
    expect(await objection(language, sentence)).toMatch(new RegExp(`looks ${other} .* commits in ${name}\\.$`));
  });
});

test('a refusal shows the words that gave the language away', async () => {
  expect(await objection('en', 'fix: corrige el cálculo del `total`')).toMatch(
    /^The message looks Spanish \(("(corrige|cálculo|del)"(, )?){3}\); this project commits in English\.$/,
  );
});

test.each([
  'Add José García and Zoë Ångström to AUTHORS',
  'São Paulo timezone fix',
  'Bézier curves',
  'Fix boleto bancário parsing',
  'Add de, es and pt translations',
  'docs: de translation',
  'Translate "No se pudo guardar el archivo"',
  'Rename `calcular el total` in src/facturas/envío.ts',
  'Update 日本語 translation',
  'Round to whole μs',
  'Add the stock page (gestión de inventario)',
  'Deprecate parse()',
  'vite',
  'wip',
  '🎉',
  'https://example.com/cómo-hacer-una-devolución',
])('English that holds names, quotations or no words at all passes: %s', async (subject) => {
  expect(await objection('en', subject)).toBeUndefined();
});

test.each([
  'agrega loading spinner y error boundary',
  'Corrige out of memory',
  'header y footer responsive',
  'update de dependencias',
  'fix login usuario',
  'Validando cedulas',
  'Agrega a João Gonçalves',
  'hotfix',
  'docs: readme',
])('Spanish as programmers write it passes: %s', async (subject) => {
  expect(await objection('es', subject)).toBeUndefined();
});

test.each([
  'Correcciones',
  'correccion de errores en el modulo',
  'CORRIGE EL CÁLCULO DEL TOTAL',
  'Mejoras En La Página De Inicio',
  '✨ feat(cart)!: agrega cupones (#12)',
  '[PROJ-12] arreglo validaciones',
  '#123 corrige el cálculo',
  'añade la página'.normalize('NFD'),
  '\ufeffcorrige el cálculo\r\n\r\nSigned-off-by: A <a@example.com>\r\n',
])('Spanish is caught however it is dressed: %j', async (subject) => {
  expect(await objection('en', subject)).toContain('looks Spanish');
});

test.each([
  ['Исправлен расчёт скидки', 'does not look English'],
  ['fix: 修复购物车的折扣计算', 'looks Chinese'],
  ['カートの割引計算を修正', 'looks Japanese'],
  ['장바구니 할인 계산 수정', 'looks Korean'],
  ['Dodanie obsługi błędów', 'does not look English'],
])('an English project refuses %s', async (subject, verdict) => {
  expect(await objection('en', subject)).toContain(verdict);
});

test.each([
  ['ru', 'Исправлен timeout в login flow'],
  ['zh', '修复 login 页面的 bug'],
  ['ja', '設定追加'],
  ['nl', 'Korting blijft behouden na het verwijderen van een artikel'],
  ['pl', 'Poprawka obliczania rabatu w koszyku'],
  ['ca', "Corregeix el càlcul de l'enviament"],
  ['tr', 'Sepetteki indirim hesabı düzeltildi'],
])('a project in %s accepts its own language and refuses English', async (language, subject) => {
  expect(await objection(language, subject)).toBeUndefined();
  expect(await objection(language, 'Keep the discount when an item is removed')).toContain('looks English');
});

test("the project's own words count for no language, in any case", async () => {
  expect(await objection('en', 'factura electrónica export')).toContain('looks Spanish');
  expect(await objection('en', 'factura electrónica export', ['Factura Electrónica'])).toBeUndefined();
  expect(await objection('en', 'corrige la factura del cliente', ['factura'])).toContain('looks Spanish');
});

describe('the body', () => {
  const spanish =
    'El descuento se perdía porque el carrito volvía a calcular el total sin tener en cuenta los cupones.';
  const english = 'The discount was lost because the cart worked out its total again without the coupons.';
  const polish =
    'Rabat znikał, ponieważ koszyk ponownie obliczał sumę bez uwzględnienia kuponów, które klient dodał wcześniej. ' +
    'Teraz wszystkie kupony są przechowywane razem z zamówieniem i nie można ich przypadkowo usunąć.';

  test.each([
    [spanish, 'Spanish'],
    [polish, 'Polish'],
    ['カートがクーポンを考慮せずに合計を再計算していたため、割引が失われていました。', 'Japanese'],
  ])('is refused in another language: %s', async (body, name) => {
    expect(await objection('en', `Keep the discount\n\n${body}`)).toContain(`body looks ${name}`);
  });

  test.each([
    ['a fence', `\`\`\`\n${spanish}\n\`\`\``],
    ['an indent', `    ${spanish}`],
    ['a quotation', `> ${spanish}`],
    ['a colon', `The customer wrote:\n\n${spanish}`],
    ['a paragraph of its own', `${english}\n\n${spanish} ${spanish}`],
    ['trailers', 'Co-authored-by: María de los Ángeles de la Cruz <m@example.com>\nReported-by: Juan de Dios del Río'],
  ])('may quote foreign text, marked by %s', async (_, body) => {
    expect(await objection('en', `Keep the discount\n\n${body}`)).toBeUndefined();
  });

  test('may hold an English error in a Spanish project', async () => {
    const log = 'TypeError: Cannot read properties of undefined while the list of items is still loading';
    expect(await objection('es', `Corrige el carrito\n\n${log}`)).toBeUndefined();
  });
});

test('any text gets a verdict, the same with a BOM and CRLF', async () => {
  const words = fc.oneof(fc.string({ unit: 'grapheme' }), fc.constantFrom('\n', '\n\n', 'corrige', 'the', 'ÿÿ', 'a'));
  const property = fc.asyncProperty(
    fc.array(words),
    fc.constantFrom('en', 'es', 'ru', 'nl'),
    async (parts, language) => {
      const text = parts.join(' ');
      expect(await objection(language, `\ufeff${text.replaceAll('\n', '\r\n')}`)).toBe(await objection(language, text));
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 300 });
});
