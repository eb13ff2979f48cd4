import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { ontology } from '../../src/exams/chest-xray/ontology';
import { ofKind } from '../../src/reasoning/evidence';
import { data, hasData } from '../support/available';
import { readingOf } from '../support/readings';

type Links = Record<string, { child: string; parent: string }[]>;
interface Published {
  regions_with_boxes: string[];
  regions_without_boxes: string[];
  region_parents: Links;
  attribute_parents: Links;
  allowed_regions: { proposed: Record<string, string[]> };
}

const sorted = (names: readonly string[]): string[] => names.toSorted();
const links = (groups: Links): string[] =>
  sorted(
    Object.values(groups).flatMap((all) => all.map(({ child, parent }) => `${child}<${parent}`)),
  );

test.skipIf(!hasData)('the ontology holds the published names and relations', () => {
  const published = JSON.parse(readFileSync(data('cxr/ontology.json'), 'utf8')) as Published;
  const [regions, findings] = [Object.entries(ontology.regions), Object.entries(ontology.findings)];
  expect(sorted(Object.keys(ontology.regions))).toEqual(
    sorted([...published.regions_with_boxes, ...published.regions_without_boxes]),
  );
  expect(sorted(ofKind(readingOf().evidence, 'region').map(({ name }) => name))).toEqual(
    sorted(published.regions_with_boxes),
  );
  expect(
    sorted(regions.flatMap(([name, { parent }]) => (parent ? `${name}<${parent}` : []))),
  ).toEqual(links(published.region_parents));
  expect(
    sorted(findings.flatMap(([name, { parents = [] }]) => parents.map((up) => `${name}<${up}`))),
  ).toEqual(links(published.attribute_parents));
  expect(
    Object.fromEntries(findings.map(([name, { regions }]) => [name, sorted(regions)])),
  ).toEqual(published.allowed_regions.proposed);
});

test('a reading has a status for each of the 68 findings', () => {
  const names = new Set(ofKind(readingOf().evidence, 'finding').map(({ name }) => name));
  expect(names.size).toBe(68);
});
