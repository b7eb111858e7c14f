import ts from 'typescript';

const isOurs = (node) => !node.getSourceFile().isDeclarationFile;
const isUntyped = (type) => type?.flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown);
const isPrivate = (node) =>
  ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Private ||
  ts.getJSDocTags(node).some(({ tagName }) => tagName.text === 'internal');

/** Adds to `names` our members that a value of this type leads to. */
function expose(type, checker, names, seen) {
  if (!type || seen.has(type)) return;
  seen.add(type);
  const follow = (next) => expose(next, checker, names, seen);
  const followSymbol = (symbol) => follow(checker.getTypeOfSymbol(symbol));
  type.aliasTypeArguments?.forEach(follow);
  type.types?.forEach(follow);
  if (type.isTypeParameter()) follow(type.getConstraint());
  if (!(type.flags & ts.TypeFlags.Object)) return;
  if (type.objectFlags & ts.ObjectFlags.Reference) {
    checker.getTypeArguments(type).forEach(follow);
    if (type.target !== type) return follow(type.target);
  }
  if (type.symbol?.declarations?.some(isOurs) === false) return;

  for (const member of type.getProperties()) {
    const { name, declarations = [] } = member;
    if (name.startsWith('#') || declarations.some(isPrivate)) continue;
    if (declarations.length && !declarations.some(isOurs)) continue;
    names.add(name);
    followSymbol(member);
  }
  for (const signature of [...type.getCallSignatures(), ...type.getConstructSignatures()]) {
    if (signature.declaration && isPrivate(signature.declaration)) continue;
    signature.parameters.forEach(followSymbol);
    follow(signature.getReturnType());
  }
  for (const index of checker.getIndexInfosOfType(type)) follow(index.type);
}

/** The name of the member that a node uses or defines, and the types that must know that name. */
function memberUse(node, checker) {
  const { name, propertyName, parent } = node;
  if (!(propertyName ?? name)?.text) return undefined;
  const typeOf = (at) => checker.getTypeAtLocation(at);
  if (ts.isPropertyAccessExpression(node)) return [name.text, typeOf(node.expression)];
  if (ts.isObjectBindingPattern(parent) && !node.dotDotDotToken) {
    return [(propertyName ?? name).text, typeOf(parent)];
  }
  if (ts.isObjectLiteralExpression(parent)) return [name.text, checker.getContextualType(parent)];
  if (ts.isClassLike(parent)) {
    const bases = parent.heritageClauses?.flatMap(({ types }) => types.map(typeOf)) ?? [];
    return [name.text, bases.find((base) => base.getProperty(name.text))];
  }
  return undefined;
}

/**
 * The members of our classes and interfaces that may be renamed. A name stays if the entry's types
 * reach it, if it is ever a string or another library's, or if its type meets untyped data, as what
 * is stored does. One that we never read stays too: it is for the browser to call.
 */
export function internalNames(entry) {
  const { config } = ts.readConfigFile('tsconfig.json', ts.sys.readFile);
  const program = ts.createProgram(
    [entry],
    ts.parseJsonConfigFileContent(config, ts.sys, '.').options,
  );
  const checker = program.getTypeChecker();
  const declared = new Set();
  const read = new Set();
  const kept = new Set();
  const seen = new Set();
  const keep = (type) => expose(type, checker, kept, seen);

  const entrySymbol = checker.getSymbolAtLocation(program.getSourceFile(entry));
  for (const alias of checker.getExportsOfModule(entrySymbol)) {
    const symbol = checker.getAliasedSymbol(alias);
    keep(checker.getTypeOfSymbol(symbol));
    keep(checker.getDeclaredTypeOfSymbol(symbol));
  }

  function isDeclaredByUs(name, type, use) {
    const members = (type.types ?? [type]).map((it) =>
      checker.getApparentType(it).getProperty(name),
    );
    const declarations = members.flatMap((member) => member?.declarations ?? []);
    return declarations.some((it) => it !== use) && declarations.every(isOurs);
  }

  function visit(node) {
    if (ts.isStringLiteralLike(node)) kept.add(node.text);
    const [name, type] = memberUse(node, checker) ?? [];
    if (ts.isPropertyAccessExpression(node) || ts.isBindingElement(node)) read.add(name);
    if (type && !isDeclaredByUs(name, type, node)) kept.add(name);
    if (
      ts.isClassElement(node) ||
      ts.isTypeElement(node) ||
      ts.isParameterPropertyDeclaration(node, node.parent)
    ) {
      if (node.name && ts.isIdentifier(node.name)) declared.add(node.name.text);
    }
    if (ts.isExpression(node) && !ts.isTemplateSpan(node.parent)) {
      const [own, wanted] = [checker.getTypeAtLocation(node), checker.getContextualType(node)];
      if (isUntyped(own)) keep(wanted);
      const isHandedOn = ts.isCallExpression(node.parent) || ts.isAsExpression(node.parent);
      if (isUntyped(wanted) && isHandedOn) keep(own);
    }
    ts.forEachChild(node, visit);
  }
  for (const file of program.getSourceFiles().filter(isOurs)) ts.forEachChild(file, visit);
  return [...declared].filter((name) => read.has(name) && !kept.has(name));
}
